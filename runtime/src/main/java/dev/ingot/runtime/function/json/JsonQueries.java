package dev.ingot.runtime.function.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.ingot.runtime.function.Binding;
import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.Compiled;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.ScalarFunction.Trait;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.collection.Results;
import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.nested.PackedStruct;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Encoding;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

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
        if (steps.scanner != null && steps.scanner.scan(text, length)) {
            return steps.scanner.result(context);
        }
        try (JsonParser parser = JsonText.open(text, length)) {
            return Utf8.resultOrNull(context, steps.select(parser));
        } catch (IOException malformed) {
            return context.nullResult();
        }
    }

    @SqlFunction(
            value = "json_array_length(STRING) -> INT",
            traits = Trait.RETURNS_NULL,
            accepts = SqlFunction.Accepts.WIDENING_ONLY,
            doc = "The number of elements in a JSON array.")
    public static int arrayLength(FunctionContext context, long text, int length) {
        int scanned = new JsonScanner().countElements(text, length);
        if (scanned >= 0) {
            context.isNull = false;
            return scanned;
        }
        int count = 0;
        try (JsonParser parser = JsonText.open(text, length)) {
            context.isNull = parser.nextToken() != JsonToken.START_ARRAY;
            for (; !context.isNull && parser.nextToken() != JsonToken.END_ARRAY; count++) {
                parser.skipChildren();
            }
        } catch (IOException malformed) {
            context.isNull = true;
        }
        return count;
    }

    @SqlFunction(
            value = "json_object_keys(STRING) -> ARRAY<STRING>",
            accepts = SqlFunction.Accepts.WIDENING_ONLY,
            doc = "The keys of a JSON object.")
    public static ScalarFunction bindKeys(CallSite call) {
        return call.returning(STRINGS).with(Trait.RETURNS_NULL).to(JsonQueries.class, "keys");
    }

    public static long keys(FunctionContext context, long text, int length) {
        NestedWriter keys = context.nested();
        int mark = keys.height();
        if (new JsonScanner().pushKeys(text, length, keys)) {
            return Results.array(context, mark, Encoding.OFFSETS);
        }
        keys.truncate(mark);
        try (JsonParser parser = JsonText.open(text, length)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                return context.nullResult();
            }
            for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                keys.pushBytes(key.getBytes(StandardCharsets.UTF_8));
                parser.nextToken();
                parser.skipChildren();
            }
            return Results.array(context, mark, Encoding.OFFSETS);
        } catch (IOException malformed) {
            return Results.none(context, mark);
        }
    }

    /// The row of `json_tuple`, from the text and any number of keys, as an array of one struct.
    public static ScalarFunction bindTuple(List<DataType> types) {
        if (!types.stream().allMatch(type -> type == Primitive.STRING)) {
            throw Errors.mismatch("json_tuple", types);
        }
        NestedType row = new NestedType.StructType(IntStream.range(0, types.size() - 1)
                .mapToObj(key -> new Column("c" + key, Primitive.STRING))
                .toList());
        return new Binding("json_tuple", types, new NestedType.ArrayType(row))
                .passing()
                .stacking(0, types.size())
                .to(JsonQueries.class, "tuple", PackedStruct.of(row));
    }

    public static long tuple(FunctionContext context, int mark, PackedStruct row) {
        NestedWriter stack = context.nested();
        int end = stack.height();
        if (!scanMembers(context, mark)) {
            stack.truncate(end);
            parseMembers(stack, mark);
        }
        stack.endStruct(row);
        stack.collapse(mark);
        return Results.array(context, mark, Encoding.OFFSETS);
    }

    /// Pushes the member of the text at `mark` for each key above it, or gives false if the text needs a parser.
    private static boolean scanMembers(FunctionContext context, int mark) {
        NestedWriter stack = context.nested();
        for (int key = mark + 1, end = stack.height(); key < end; key++) {
            if (stack.isNull(mark) || stack.isNull(key)) {
                stack.pushNull();
                continue;
            }
            JsonScanner scanner = new JsonScanner(
                    new byte[][] {Memory.getBytes(stack.first(key), (int) stack.second(key))}, new long[1]);
            if (!scanner.scan(stack.first(mark), (int) stack.second(mark))) {
                return false;
            }
            stack.pushWords(scanner.result(context), context.length, context.isNull);
        }
        return true;
    }

    private static void parseMembers(NestedWriter stack, int mark) {
        int end = stack.height();
        List<@Nullable String> keys = new ArrayList<>();
        for (int key = mark + 1; key < end; key++) {
            keys.add(stack.isNull(key) ? null : Utf8.decode(stack.first(key), (int) stack.second(key)));
        }
        Map<String, String> members = members(stack.first(mark), (int) stack.second(mark), keys);
        for (String key : keys) {
            String value = key == null ? null : members.get(key);
            if (value == null) {
                stack.pushNull();
            } else {
                stack.pushBytes(value.getBytes(StandardCharsets.UTF_8));
            }
        }
    }

    private static Map<String, String> members(long text, int length, List<@Nullable String> keys) {
        Map<String, String> members = new HashMap<>();
        try (JsonParser parser = JsonText.open(text, length)) {
            for (String key = parser.nextToken() == JsonToken.START_OBJECT ? parser.nextFieldName() : null;
                    key != null;
                    key = parser.nextFieldName()) {
                if (parser.nextToken() != JsonToken.VALUE_NULL && keys.contains(key)) {
                    members.put(key, JsonText.asString(parser));
                } else {
                    parser.skipChildren();
                }
            }
            return members;
        } catch (IOException malformed) {
            return Map.of();
        }
    }
}
