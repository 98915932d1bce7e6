package dev.ingot.runtime.function.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.Compiled;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.ScalarFunction.Trait;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.collection.Results;
import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Encoding;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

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
}
