package dev.ingot.runtime.function.json;

import static dev.ingot.runtime.function.OnBadText.FAIL;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.SessionZone;
import dev.ingot.runtime.function.cast.DateTimeParser;
import dev.ingot.runtime.function.cast.FromText;
import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.function.time.IntervalText;
import dev.ingot.runtime.function.time.Micros;
import dev.ingot.runtime.function.time.PatternParser;
import dev.ingot.runtime.function.time.Timestamps;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.nested.PackedMap;
import dev.ingot.runtime.nested.PackedStruct;
import dev.ingot.runtime.nested.PartSet;
import dev.ingot.runtime.nested.ValueOrder;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Encoding;
import java.math.BigDecimal;
import java.util.Base64;

/// Reads JSON values as one SQL type, by Spark's rules. A field that does not fit its type is NULL; an array or a map
/// with such a part does not fit as a whole. Thread-safe.
final class JsonDecoder {
    private static final ValueOrder KEYS = new ValueOrder(Primitive.STRING);

    /// Consumes a value that is not null and pushes it. One that gives false has consumed all of it or none.
    private interface Reader {
        boolean read(JsonDocument document);
    }

    private final DataType type;
    private final JsonOptions options;
    private final Reader reader;

    JsonDecoder(DataType type, JsonOptions options) {
        this.type = type;
        this.options = options;
        reader = switch (type) {
            case NestedType.ArrayType array -> arrayReader(new JsonDecoder(array.element(), options));
            case NestedType.MapType map
            when map.key() != Primitive.STRING ->
                throw new QueryException(
                        SqlState.TYPE_MISMATCH,
                        "the keys of a JSON object are strings, not "
                                + map.key().sql());
            case NestedType.MapType map -> mapReader(new JsonDecoder(map.value(), options));
            case NestedType.StructType struct -> structReader(struct);
            case Primitive.STRING -> JsonDecoder::readString;
            case Primitive.BOOLEAN -> JsonDecoder::readBoolean;
            default -> scalarReader(numberReader(), textReader());
        };
    }

    /// Consumes a value and pushes it. If it does not fit the type, this pushes NULL and gives false.
    boolean read(JsonDocument document) {
        NestedWriter out = document.out;
        if (document.takeNull()) {
            out.pushNull();
            return true;
        }
        int mark = out.height();
        long start = document.next;
        if (reader.read(document)) {
            return true;
        }
        if (document.next == start) {
            document.skip();
        }
        if (options.failFast()) {
            throw Errors.invalidArgument(
                    "the JSON value " + Errors.quote(Utf8.decode(start, (int) (document.next - start)))
                            + " is not a valid " + type.sql());
        }
        out.truncate(mark);
        out.pushNull();
        return false;
    }

    private static Reader arrayReader(JsonDecoder element) {
        Encoding encoding = PackedArray.encoding(element.type);
        return document -> {
            if (document.peek() != '[') {
                return false;
            }
            int mark = document.out.height();
            boolean fits = true;
            for (boolean more = document.enter(']'); more; more = document.hasMore(']')) {
                fits &= element.read(document);
            }
            document.out.endArray(mark, encoding);
            return fits;
        };
    }

    private static Reader mapReader(JsonDecoder value) {
        Encoding encoding = PackedArray.encoding(value.type);
        return document -> {
            if (document.peek() != '{') {
                return false;
            }
            int mark = document.out.height();
            boolean fits = true;
            for (boolean more = document.enter('}'); more; more = document.hasMore('}')) {
                document.key();
                document.out.pushBytes(document.token, document.length);
                fits &= value.read(document);
            }
            endMap(document.out, mark, encoding);
            return fits;
        };
    }

    /// Of two entries with one key, the first is kept.
    private static void endMap(NestedWriter out, int mark, Encoding values) {
        PartSet seen = out.emptySet((out.height() - mark) / 2);
        int kept = mark;
        for (int key = mark; key < out.height(); key += 2) {
            out.swap(kept, key);
            out.swap(kept + 1, key + 1);
            kept += seen.add(kept, KEYS) ? 2 : 0;
        }
        out.truncate(kept);
        out.endMap(mark, Encoding.OFFSETS, values, PackedMap.LAYOUT);
    }

    private Reader structReader(NestedType.StructType struct) {
        Names names = new Names(struct.fields().stream().map(Column::name).toList());
        JsonDecoder[] fields = struct.fields().stream()
                .map(field -> new JsonDecoder(field.type(), options))
                .toArray(JsonDecoder[]::new);
        PackedStruct layout = PackedStruct.of(struct);
        return document -> {
            if (document.peek() != '{') {
                return false;
            }
            NestedWriter out = document.out;
            int mark = out.height();
            out.pushNulls(fields.length);
            for (boolean more = document.enter('}'); more; more = document.hasMore('}')) {
                document.key();
                int field = names.indexOf(document.token, document.length);
                if (field < 0) {
                    document.skip();
                } else if (fields[field].read(document)) {
                    out.popInto(mark + field);
                } else {
                    // An earlier member of the same name still counts.
                    out.pop();
                }
            }
            out.endStruct(layout);
            return true;
        };
    }

    private static boolean readString(JsonDocument document) {
        document.pushText();
        return true;
    }

    private static boolean readBoolean(JsonDocument document) {
        byte symbol = document.peek();
        if (symbol != 't' && symbol != 'f') {
            return false;
        }
        document.skip();
        document.out.pushLong(symbol == 't' ? 1 : 0);
        return true;
    }

    /// Reads a token, and leaves it to the reader for its kind.
    private static Reader scalarReader(Reader ofNumber, Reader ofText) {
        return document -> {
            byte symbol = document.peek();
            if (symbol >= '[') {
                return false;
            }
            if (symbol == '"') {
                document.characters();
            } else {
                document.checkedNumber();
            }
            try {
                return symbol == '"' ? ofText.read(document) : ofNumber.read(document);
            } catch (QueryException failure) {
                if (!failure.state().isDataError()) {
                    throw failure;
                }
                return false;
            } catch (IllegalArgumentException malformed) {
                return false;
            }
        };
    }

    private Reader numberReader() {
        return switch (type) {
            case Primitive.FLOAT ->
                number -> {
                    float value = FromText.toFloat(number.context, number.token, number.length, FAIL);
                    return push(number, Float.floatToIntBits(number.scale == 0 ? value + 0.0f : value));
                };
            case Primitive.DOUBLE -> number -> push(number, Double.doubleToLongBits(number.toDouble()));
            case DecimalType decimal ->
                number -> pushWide(
                        number, FromText.toDecimal(number.context, number.token, number.length, FAIL, decimal));
            case Primitive.TIMESTAMP ->
                number -> number.scale == 0
                        && push(
                                number,
                                Timestamps.fromSeconds(
                                        FromText.toLong(number.context, number.token, number.length, FAIL)));
            case Primitive.BIGINT ->
                number -> number.scale == 0
                        && push(number, FromText.toLong(number.context, number.token, number.length, FAIL));
            case Primitive.TINYINT, Primitive.SMALLINT, Primitive.INT ->
                number -> number.scale == 0
                        && push(number, FromText.toInt(number.context, number.token, number.length, FAIL, type));
            default -> _ -> false;
        };
    }

    private Reader textReader() {
        return switch (type) {
            case Primitive.BINARY ->
                text -> {
                    text.out.pushBytes(Base64.getDecoder().decode(Memory.getBytes(text.token, text.length)));
                    return true;
                };
            case Primitive.FLOAT -> text -> push(text, Float.floatToIntBits((float) special(decode(text))));
            case Primitive.DOUBLE -> text -> push(text, Double.doubleToLongBits(special(decode(text))));
            case Primitive.DATE, Primitive.TIMESTAMP, Primitive.TIMESTAMP_NTZ -> timeReader();
            case DecimalType decimal ->
                text -> pushWide(
                        text,
                        FromText.fit(text.context, new BigDecimal(decode(text).replace(",", "")), decimal));
            case IntervalType interval -> text -> push(text, IntervalText.parse(decode(text), interval));
            default -> _ -> false;
        };
    }

    private Reader timeReader() {
        SessionZone zone = options.zoneOf(type);
        String given = options.patterns().get(type);
        if (given == null) {
            return type == Primitive.DATE
                    ? text -> push(text, DateTimeParser.parseDate(text.context, text.token, text.length, FAIL))
                    : text -> push(
                            text,
                            DateTimeParser.parseTimestamp(text.context, text.token, text.length, FAIL, zone, type));
        }
        PatternParser pattern = new PatternParser(given);
        return text -> {
            long timestamp =
                    pattern.parse(text.context, text.token, text.length, FAIL, zone, type == Primitive.TIMESTAMP);
            return push(text, type == Primitive.DATE ? Micros.day(timestamp) : timestamp);
        };
    }

    private static boolean push(JsonDocument document, long slot) {
        document.out.pushLong(slot);
        return true;
    }

    private static boolean pushWide(JsonDocument document, long low) {
        document.out.pushWide(low, document.context.high);
        return true;
    }

    private static String decode(JsonDocument text) {
        return Utf8.decode(text.token, text.length);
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
