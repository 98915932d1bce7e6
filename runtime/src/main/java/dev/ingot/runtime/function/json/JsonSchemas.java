package dev.ingot.runtime.function.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction.Trait;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.number.DecimalTypes;
import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// `schema_of_json`: the type that Spark infers for one JSON value.
public final class JsonSchemas {
    private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_]\\w*");

    private JsonSchemas() {}

    @SqlFunction(
            value = "schema_of_json(STRING) -> STRING",
            traits = Trait.CAN_FAIL,
            doc = "The type of a JSON value, as from_json takes it.")
    public static long schemaOf(FunctionContext context, long text, int length) {
        try (JsonParser parser = JsonDialect.TYPED.open(text, length)) {
            String schema = parser.nextToken() == null ? "STRING" : spell(infer(parser));
            return Utf8.result(context, schema == null ? "STRUCT<>" : schema);
        } catch (IOException malformed) {
            throw Errors.invalidArgument(Errors.quote(Utf8.decode(text, length)) + " is not JSON");
        }
    }

    private static DataType infer(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case START_OBJECT -> {
                Map<String, DataType> fields = new TreeMap<>();
                for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                    parser.nextToken();
                    fields.merge(name, infer(parser), JsonSchemas::merge);
                }
                yield struct(fields);
            }
            case START_ARRAY -> {
                DataType element = Primitive.VOID;
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    element = merge(element, infer(parser));
                }
                yield new NestedType.ArrayType(element);
            }
            case VALUE_NUMBER_INT -> {
                int digits = parser.getDecimalValue().precision();
                yield parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER
                        ? Primitive.BIGINT
                        : digits <= DecimalType.MAX_PRECISION ? new DecimalType(digits, 0) : Primitive.DOUBLE;
            }
            case VALUE_NUMBER_FLOAT -> Primitive.DOUBLE;
            case VALUE_TRUE, VALUE_FALSE -> Primitive.BOOLEAN;
            default ->
                parser.currentToken() == JsonToken.VALUE_NULL || parser.getTextLength() == 0
                        ? Primitive.VOID
                        : Primitive.STRING;
        };
    }

    private static DataType merge(DataType one, DataType other) {
        if (one == Primitive.VOID || other == Primitive.VOID || one.equals(other)) {
            return one == Primitive.VOID ? other : one;
        }
        if (one instanceof NestedType.ArrayType first && other instanceof NestedType.ArrayType second) {
            return new NestedType.ArrayType(merge(first.element(), second.element()));
        }
        if (one instanceof NestedType.StructType first && other instanceof NestedType.StructType second) {
            Map<String, DataType> fields = new TreeMap<>();
            Stream.concat(first.fields().stream(), second.fields().stream())
                    .forEach(field -> fields.merge(field.name(), field.type(), JsonSchemas::merge));
            return struct(fields);
        }
        if (!one.isNumeric() || !other.isNumeric()) {
            return Primitive.STRING;
        }
        return one.isFloating() || other.isFloating()
                ? Primitive.DOUBLE
                : new DecimalType(
                        Math.max(
                                DecimalTypes.of(one).precision(),
                                DecimalTypes.of(other).precision()),
                        0);
    }

    private static DataType struct(Map<String, DataType> fields) {
        return new NestedType.StructType(fields.entrySet().stream()
                .map(field -> new Column(field.getKey(), field.getValue()))
                .toList());
    }

    /// Null for a struct without fields, which is left out of whatever holds it.
    private static @Nullable String spell(DataType type) {
        if (type instanceof NestedType.ArrayType array) {
            String element = spell(array.element());
            return element == null ? null : "ARRAY<" + element + ">";
        }
        if (!(type instanceof NestedType.StructType struct)) {
            return type == Primitive.VOID ? "STRING" : type.sql();
        }
        List<String> fields = new ArrayList<>();
        for (Column field : struct.fields()) {
            String spelled = spell(field.type());
            if (spelled != null && !field.name().isEmpty()) {
                fields.add((PLAIN_NAME.matcher(field.name()).matches()
                                ? field.name()
                                : "`" + field.name().replace("`", "``") + "`")
                        + ": " + spelled);
            }
        }
        return fields.isEmpty() ? null : "STRUCT<" + String.join(", ", fields) + ">";
    }
}
