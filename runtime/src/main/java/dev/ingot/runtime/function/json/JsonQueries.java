package dev.ingot.runtime.function.json;

import dev.ingot.runtime.function.Binding;
import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.Compiled;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.ScalarFunction.Trait;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.collection.Results;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.nested.PackedStruct;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Strings;
import java.util.List;
import java.util.stream.IntStream;

/// Takes parts out of JSON text without a schema. Text that is not JSON gives NULL.
public final class JsonQueries {
    private static final DataType STRINGS = new NestedType.ArrayType(Primitive.STRING);

    private JsonQueries() {}

    @SqlFunction(
            value = "get_json_object(STRING, STRING) -> STRING",
            doc = "What a path such as `$.a[0].b` selects from JSON text.")
    public static ScalarFunction bindSelect(CallSite call) {
        return call.returning(Primitive.STRING)
                .with(Trait.RETURNS_NULL)
                .to(JsonQueries.class, "select", new Compiled<>(call, 1, JsonPath::new));
    }

    public static long select(
            FunctionContext context, long text, int length, long path, int size, Compiled<JsonPath> compiled) {
        JsonPath steps = compiled.get(context, path, size);
        int mark = context.nested().height();
        JsonDocument.read(context, text, length, JsonDialect.UNTYPED, steps::select);
        if (context.nested().height() == mark) {
            return context.nullResult();
        }
        context.nested().truncate(mark + 1);
        return Results.top(context);
    }

    @SqlFunction(
            value = "json_array_length(STRING) -> INT",
            traits = Trait.RETURNS_NULL,
            accepts = SqlFunction.Accepts.WIDENING_ONLY,
            doc = "The number of elements in a JSON array.")
    public static int arrayLength(FunctionContext context, long text, int length) {
        context.isNull = !JsonDocument.read(context, text, length, '[', JsonQueries::pushCount);
        return context.isNull ? 0 : (int) context.nested().pop();
    }

    private static void pushCount(JsonDocument array) {
        int count = 0;
        for (boolean more = array.enter(']'); more; more = array.hasMore(']')) {
            array.skip();
            count++;
        }
        array.out.pushLong(count);
    }

    @SqlFunction(
            value = "json_object_keys(STRING) -> ARRAY<STRING>",
            accepts = SqlFunction.Accepts.WIDENING_ONLY,
            doc = "The keys of a JSON object.")
    public static ScalarFunction bindKeys(CallSite call) {
        return call.returning(STRINGS).with(Trait.RETURNS_NULL).to(JsonQueries.class, "keys");
    }

    public static long keys(FunctionContext context, long text, int length) {
        int mark = context.nested().height();
        return JsonDocument.read(context, text, length, '{', JsonQueries::pushKeys)
                ? Results.array(context, mark, Encoding.OFFSETS)
                : context.nullResult();
    }

    private static void pushKeys(JsonDocument object) {
        for (boolean more = object.enter('}'); more; more = object.hasMore('}')) {
            object.key();
            object.out.pushBytes(object.token, object.length);
            object.skip();
        }
    }

    /// The row of `json_tuple`, from the text and its keys, as a struct. For one key, it is just that key's value.
    public static ScalarFunction bindTuple(List<DataType> types) {
        if (!types.stream().allMatch(type -> type == Primitive.STRING)) {
            throw Errors.mismatch("json_tuple", types);
        }
        if (types.size() == 2) {
            return new Binding("json_tuple", types, Primitive.STRING)
                    .with(Trait.RETURNS_NULL)
                    .to(JsonQueries.class, "member");
        }
        NestedType row = new NestedType.StructType(IntStream.range(0, types.size() - 1)
                .mapToObj(key -> new Column("c" + key, Primitive.STRING))
                .toList());
        return new Binding("json_tuple", types, row)
                .passing()
                .stacking(0, types.size())
                .to(JsonQueries.class, "tuple", PackedStruct.of(row));
    }

    public static long member(FunctionContext context, long text, int length, long key, int size) {
        int mark = context.nested().height();
        JsonDocument.read(context, text, length, '{', object -> pushEach(object, key, size));
        if (context.nested().height() == mark) {
            return context.nullResult();
        }
        context.nested().collapse(mark);
        return Results.top(context);
    }

    /// Pushes every member with the key that is not null.
    private static void pushEach(JsonDocument object, long key, int size) {
        for (boolean more = object.enter('}'); more; more = object.hasMore('}')) {
            object.key();
            if (Strings.equal(object.token, object.length, key, size) && object.peek() != 'n') {
                object.pushText();
            } else {
                object.skip();
            }
        }
    }

    public static long tuple(FunctionContext context, int mark, PackedStruct row) {
        NestedWriter stack = context.nested();
        int keys = row.types().size();
        if (!JsonDocument.read(
                context, stack.first(mark), (int) stack.second(mark), '{', object -> pushMembers(object, keys))) {
            stack.pushNulls(keys);
        }
        stack.endStruct(row);
        stack.collapse(mark);
        return Results.top(context);
    }

    /// Pushes a member for each of the topmost parts, which are keys. Of several, the last that is not null counts.
    private static void pushMembers(JsonDocument object, int keys) {
        NestedWriter stack = object.out;
        int end = stack.height();
        stack.pushNulls(keys);
        for (boolean more = object.enter('}'); more; more = object.hasMore('}')) {
            object.key();
            long name = object.token;
            int length = object.length;
            int found = -1;
            for (int key = end - keys; key < end && object.peek() != 'n'; key++) {
                if (!stack.isNull(key) && Strings.equal(name, length, stack.first(key), (int) stack.second(key))) {
                    if (found < 0) {
                        object.pushText();
                    } else {
                        stack.pushCopy(found);
                    }
                    found = key + keys;
                    stack.popInto(found);
                }
            }
            if (found < 0) {
                object.skip();
            }
        }
    }
}
