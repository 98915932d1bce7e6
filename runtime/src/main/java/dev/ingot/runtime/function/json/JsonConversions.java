package dev.ingot.runtime.function.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.ScalarFunction.Trait;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.collection.Results;
import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.nested.PackedStruct;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Encoding;
import java.io.CharArrayWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// `from_json` and `to_json`.
public final class JsonConversions {
    private static final DataType OPTIONS = new NestedType.MapType(Primitive.STRING, Primitive.STRING);

    private static final Supplier<Printer> PRINTERS = Printer::new;

    private JsonConversions() {}

    /// A call's type, and how to read it.
    public record Target(
            NestedType type, JsonDecoder whole, @Nullable JsonDecoder loneElement, boolean failFast) {}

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
        JsonDecoder loneElement = type instanceof NestedType.ArrayType(NestedType.StructType element)
                ? new JsonDecoder(element, options)
                : null;
        return call.returning(type)
                .passing(0)
                .seeingNull(1)
                .with(Trait.RETURNS_NULL)
                .canFailIf(options.failFast())
                .to(
                        JsonConversions.class,
                        "read",
                        new Target(type, new JsonDecoder(type, options), loneElement, options.failFast()));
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
        try (JsonParser parser = JsonText.open(text, length)) {
            JsonToken first = parser.nextToken();
            if (first == null) {
                return context.nullResult();
            }
            if (first == JsonToken.START_OBJECT && target.loneElement != null) {
                target.loneElement.read(parser, context);
                out.endArray(mark, Encoding.OFFSETS);
            } else {
                target.whole.read(parser, context);
            }
        } catch (IOException malformed) {
            out.truncate(mark);
            out.pushNull();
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
        struct.fields().forEach(_ -> out.pushNull());
        out.endStruct(PackedStruct.of(struct));
        return Results.top(context);
    }

    public static long write(FunctionContext context, long value, int length, JsonEncoder encoder) {
        context.nested().pushBytes(value, length);
        return Utf8.result(context, context.local(PRINTERS).print(encoder, context.nested()));
    }

    /// One thread's generator, which costs more to open than a small value does to write.
    private static final class Printer {
        private final CharArrayWriter text = new CharArrayWriter();
        private @Nullable JsonGenerator idle;

        String print(JsonEncoder encoder, NestedWriter values) {
            try {
                JsonGenerator json = idle != null
                        ? idle
                        : JsonText.FACTORY.createGenerator(text).setRootValueSeparator(null);
                // One that fails halfway is not used again.
                idle = null;
                text.reset();
                encoder.write(values, json);
                json.flush();
                idle = json;
                return text.toString();
            } catch (IOException impossible) {
                throw new UncheckedIOException(impossible);
            }
        }
    }
}
