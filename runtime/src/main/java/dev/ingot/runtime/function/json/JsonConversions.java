package dev.ingot.runtime.function.json;

import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.ScalarFunction.Trait;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.TextBuffer;
import dev.ingot.runtime.function.cast.Digits;
import dev.ingot.runtime.function.collection.Results;
import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.nested.PackedStruct;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Encoding;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// `from_json` and `to_json`.
public final class JsonConversions {
    private static final DataType OPTIONS = new NestedType.MapType(Primitive.STRING, Primitive.STRING);

    private JsonConversions() {}

    /// A call's type, and how to read it.
    public static final class Target {
        private final NestedType type;
        private final boolean failFast;
        private final JsonDecoder whole;

        /// An array of structs may be given as just one of them.
        private final @Nullable JsonDecoder loneElement;

        private Target(NestedType type, JsonOptions options) {
            this.type = type;
            failFast = options.failFast();
            whole = new JsonDecoder(type, options);
            loneElement = type instanceof NestedType.ArrayType(NestedType.StructType element)
                    ? new JsonDecoder(element, options)
                    : null;
        }

        /// Pushes the value, unless the text is blank.
        private void read(JsonDocument document) {
            if (loneElement != null && document.peek() == '{') {
                loneElement.read(document);
                document.out.endArray(document.out.height() - 1, Encoding.OFFSETS);
            } else if (!document.isExhausted()) {
                whole.read(document);
            }
        }
    }

    /// The analyzer has replaced the schema's text with a NULL of the type that it names.
    @SqlFunction(
            value = "from_json(STRING, ANY) -> ARRAY, MAP or STRUCT",
            doc =
                    "Reads JSON text as the type that a constant such as `'a INT, b STRING'` names, with an optional map of options.")
    @SqlFunction("from_json(STRING, ANY, ANY) -> ARRAY, MAP or STRUCT")
    public static ScalarFunction bindFrom(CallSite call) {
        if (!(call.type(1) instanceof NestedType type)) {
            throw call.mismatch();
        }
        JsonOptions options = options(call, 2);
        return call.returning(type)
                .passing(0)
                .seeingNull(1)
                .with(Trait.RETURNS_NULL)
                .canFailIf(options.failFast())
                .to(JsonConversions.class, "read", new Target(type, options));
    }

    @SqlFunction(
            value = "to_json(ANY) -> STRING",
            doc = "An array, map or struct as JSON text, with an optional map of options.")
    @SqlFunction("to_json(ANY, ANY) -> STRING")
    public static ScalarFunction bindTo(CallSite call) {
        if (!(call.type(0) instanceof NestedType type)) {
            throw call.mismatch();
        }
        return call.returning(Primitive.STRING)
                .passing(0)
                .canFail()
                .to(JsonConversions.class, "write", new JsonEncoder(type, options(call, 1)));
    }

    private static JsonOptions options(CallSite call, int index) {
        Map<String, String> options = new HashMap<>();
        if (index < call.types().size()) {
            if (!call.type(index).equals(OPTIONS)
                    || !(call.requiredConstant(index).orElse(null) instanceof List<?> map)) {
                throw call.mismatch();
            }
            List<?> keys = (List<?>) map.getFirst();
            for (int i = 0; i < keys.size(); i++) {
                options.put((String) keys.get(i), String.valueOf(((List<?>) map.getLast()).get(i)));
            }
        }
        return JsonOptions.of(options, call.zone());
    }

    public static long read(FunctionContext context, long text, int length, Target target) {
        NestedWriter out = context.nested();
        int mark = out.height();
        if (!JsonDocument.read(context, text, length, JsonDialect.TYPED, target::read)) {
            out.pushNull();
        } else if (out.height() == mark) {
            return context.nullResult();
        }
        return out.isNull(mark) ? unreadable(context, text, length, target) : Results.top(context);
    }

    /// A struct that cannot be read has NULL in every field.
    private static long unreadable(FunctionContext context, long text, int length, Target target) {
        NestedWriter out = context.nested();
        out.pop();
        if (target.failFast) {
            throw Errors.invalidArgument(
                    Errors.quote(Utf8.decode(text, length)) + " is not JSON for " + target.type.sql());
        }
        if (!(target.type instanceof NestedType.StructType struct)) {
            return context.nullResult();
        }
        out.pushNulls(struct.fields().size());
        out.endStruct(PackedStruct.of(struct));
        return Results.top(context);
    }

    public static long write(FunctionContext context, long value, int length, JsonEncoder encoder) {
        TextBuffer text = context.startText((long) length + 2 * Digits.ROOM);
        encoder.write(context, text, value, length);
        return text.finish();
    }
}
