package dev.ingot.runtime.function.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.SessionZone;
import dev.ingot.runtime.function.cast.DateTimeParser;
import dev.ingot.runtime.function.cast.FromText;
import dev.ingot.runtime.function.number.IntegerArithmetic;
import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.function.time.IntervalText;
import dev.ingot.runtime.function.time.Micros;
import dev.ingot.runtime.function.time.PatternParser;
import dev.ingot.runtime.function.time.Timestamps;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.nested.PackedStruct;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Encoding;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Reads JSON values as one SQL type, by Spark's rules. A field that does not fit its type is NULL; an array or a map
/// with such a part does not fit as a whole. Thread-safe.
public final class JsonDecoder {
    private final DataType type;
    private final JsonOptions options;
    private final List<JsonDecoder> parts;
    private final Map<String, Integer> fieldsByName = new HashMap<>();
    private final @Nullable PackedStruct layout;
    private final @Nullable PatternParser pattern;

    public JsonDecoder(DataType type, JsonOptions options) {
        this.type = type;
        this.options = options;
        List<DataType> partTypes = switch (type) {
            case NestedType.ArrayType array -> List.of(array.element());
            case NestedType.MapType map -> List.of(map.value());
            case NestedType.StructType struct ->
                struct.fields().stream().map(Column::type).toList();
            default -> List.of();
        };
        if (type instanceof NestedType.MapType map && map.key() != Primitive.STRING) {
            throw new QueryException(
                    SqlState.TYPE_MISMATCH,
                    "the keys of a JSON object are strings, not " + map.key().sql());
        }
        for (int field = 0; type instanceof NestedType.StructType struct && field < partTypes.size(); field++) {
            fieldsByName.put(struct.fields().get(field).name(), field);
        }
        parts = partTypes.stream().map(part -> new JsonDecoder(part, options)).toList();
        layout = PackedStruct.ofAny(type);
        pattern = options.patterns().containsKey(type)
                ? new PatternParser(options.patterns().get(type))
                : null;
    }

    /// Consumes the value at whose first token the parser stands, and pushes it on the context's [NestedWriter]. If it
    /// does not fit the type, this pushes NULL and gives false.
    ///
    /// @throws IOException if the text is not JSON
    public boolean read(JsonParser parser, FunctionContext context) throws IOException {
        NestedWriter out = context.nested();
        int mark = out.height();
        JsonToken token = parser.currentToken();
        if (token == JsonToken.VALUE_NULL) {
            out.pushNull();
            return true;
        }
        boolean fits = switch (type) {
            case NestedType.ArrayType _ -> token == JsonToken.START_ARRAY && readArray(parser, context);
            case NestedType.MapType _ -> token == JsonToken.START_OBJECT && readMap(parser, context);
            case NestedType.StructType _ -> token == JsonToken.START_OBJECT && readStruct(parser, context);
            default -> readScalar(parser, context);
        };
        if (!fits) {
            if (options.failFast()) {
                throw Errors.invalidArgument(
                        "the JSON value at " + Errors.quote(parser.getText()) + " is not a valid " + type.sql());
            }
            parser.skipChildren();
            out.truncate(mark);
            out.pushNull();
        }
        return fits;
    }

    private boolean readArray(JsonParser parser, FunctionContext context) throws IOException {
        int mark = context.nested().height();
        JsonDecoder element = parts.getFirst();
        boolean fits = true;
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            fits &= element.read(parser, context);
        }
        context.nested().endArray(mark, PackedArray.encoding(element.type));
        return fits;
    }

    /// Of two entries with one key, the first is kept.
    private boolean readMap(JsonParser parser, FunctionContext context) throws IOException {
        NestedWriter out = context.nested();
        int mark = out.height();
        JsonDecoder value = parts.getFirst();
        Set<String> keys = new HashSet<>();
        boolean fits = true;
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            parser.nextToken();
            if (keys.add(key)) {
                out.pushBytes(key.getBytes(StandardCharsets.UTF_8));
                fits &= value.read(parser, context);
            } else {
                parser.skipChildren();
            }
        }
        out.endMap(mark, Encoding.OFFSETS, PackedArray.encoding(value.type), Objects.requireNonNull(layout));
        return fits;
    }

    private boolean readStruct(JsonParser parser, FunctionContext context) throws IOException {
        NestedWriter out = context.nested();
        int mark = out.height();
        parts.forEach(_ -> out.pushNull());
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            parser.nextToken();
            Integer field = fieldsByName.get(name);
            if (field == null) {
                parser.skipChildren();
            } else {
                parts.get(field).read(parser, context);
                out.popInto(mark + field);
            }
        }
        out.endStruct(Objects.requireNonNull(layout));
        return true;
    }

    private boolean readScalar(JsonParser parser, FunctionContext context) throws IOException {
        JsonToken token = parser.currentToken();
        if (type == Primitive.STRING) {
            context.nested().pushBytes(JsonText.asString(parser).getBytes(StandardCharsets.UTF_8));
            return true;
        }
        if (token.isBoolean() && type == Primitive.BOOLEAN) {
            context.nested().pushLong(token == JsonToken.VALUE_TRUE ? 1 : 0);
            return true;
        }
        try {
            return token == JsonToken.VALUE_STRING
                    ? readText(parser.getText(), context)
                    : token.isNumeric() && readNumber(parser, context);
        } catch (QueryException failure) {
            if (!failure.state().isDataError()) {
                throw failure;
            }
            return false;
        } catch (IllegalArgumentException malformed) {
            return false;
        }
    }

    private boolean readNumber(JsonParser parser, FunctionContext context) throws IOException {
        NestedWriter out = context.nested();
        boolean isLong = parser.currentToken() == JsonToken.VALUE_NUMBER_INT
                && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER;
        if (type == Primitive.FLOAT) {
            out.pushFloat(parser.getFloatValue());
        } else if (type == Primitive.DOUBLE) {
            out.pushDouble(parser.getDoubleValue());
        } else if (type instanceof DecimalType decimal && !parser.isNaN()) {
            out.pushWide(FromText.fit(context, parser.getDecimalValue(), decimal), context.high);
        } else if (isLong && type == Primitive.TIMESTAMP) {
            out.pushLong(Timestamps.fromSeconds(parser.getLongValue()));
        } else if (isLong && type.isIntegral()) {
            long value = parser.getLongValue();
            out.pushLong(
                    type == Primitive.BIGINT
                            ? value
                            : IntegerArithmetic.narrow(value, IntegerArithmetic.unusedBits(type)));
        } else {
            return false;
        }
        return true;
    }

    private boolean readText(String text, FunctionContext context) {
        NestedWriter out = context.nested();
        switch (type) {
            case Primitive.BINARY -> out.pushBytes(Base64.getDecoder().decode(text));
            case Primitive.FLOAT -> out.pushFloat((float) special(text));
            case Primitive.DOUBLE -> out.pushDouble(special(text));
            case Primitive.DATE, Primitive.TIMESTAMP, Primitive.TIMESTAMP_NTZ -> out.pushLong(readTime(text, context));
            case DecimalType decimal ->
                out.pushWide(FromText.fit(context, new BigDecimal(text.replace(",", "")), decimal), context.high);
            case IntervalType interval -> out.pushLong(IntervalText.parse(text, interval));
            default -> {
                return false;
            }
        }
        return true;
    }

    private long readTime(String text, FunctionContext context) {
        SessionZone zone = options.zoneOf(type);
        long address = Utf8.result(context, text);
        if (pattern != null) {
            long timestamp = pattern.parse(address, context.length, zone, type == Primitive.TIMESTAMP);
            return type == Primitive.DATE ? Micros.day(timestamp) : timestamp;
        }
        return type == Primitive.DATE
                ? DateTimeParser.parseDate(address, context.length)
                : DateTimeParser.parseTimestamp(address, context.length, zone, type);
    }

    private static double special(String text) {
        return switch (text) {
            case "NaN" -> Double.NaN;
            case "Infinity", "+Infinity", "+INF" -> Double.POSITIVE_INFINITY;
            case "-Infinity", "-INF" -> Double.NEGATIVE_INFINITY;
            default -> throw new NumberFormatException();
        };
    }
}
