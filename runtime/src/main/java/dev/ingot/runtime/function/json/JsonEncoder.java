package dev.ingot.runtime.function.json;

import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.HeldValues;
import dev.ingot.runtime.function.SessionZone;
import dev.ingot.runtime.function.TextBuffer;
import dev.ingot.runtime.function.cast.Digits;
import dev.ingot.runtime.function.cast.IntervalDigits;
import dev.ingot.runtime.function.cast.PartText;
import dev.ingot.runtime.function.text.Charsets;
import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.function.time.Micros;
import dev.ingot.runtime.function.time.PatternPrinter;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.nested.PackedMap;
import dev.ingot.runtime.nested.PackedStruct;
import dev.ingot.runtime.nested.Words;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;

/// Writes values of one SQL type as JSON, as Spark does. Thread-safe.
public final class JsonEncoder {
    private static final Map<DataType, String> DEFAULT_PATTERNS = Map.of(
            Primitive.DATE, "yyyy-MM-dd",
            Primitive.TIMESTAMP, "yyyy-MM-dd'T'HH:mm:ss.SSSXXXXX",
            Primitive.TIMESTAMP_NTZ, "yyyy-MM-dd'T'HH:mm:ss.SSS");

    private static final byte[] TRUE = "true".getBytes(StandardCharsets.US_ASCII);
    private static final byte[] FALSE = "false".getBytes(StandardCharsets.US_ASCII);
    static final byte[] NULL = "null".getBytes(StandardCharsets.US_ASCII);

    /// With more places, Spark may write a decimal with an exponent.
    private static final int PLAIN_SCALE = 6;

    /// Appends a value that is not NULL, given as its [Words].
    private interface Writer {
        void write(FunctionContext context, TextBuffer text, long first, long second);
    }

    private final JsonOptions options;
    private final Writer writer;

    public JsonEncoder(DataType type, JsonOptions options) {
        this.options = options;
        writer = writer(type);
    }

    /// Appends a value that is not NULL, given as its [Words].
    public void write(FunctionContext context, TextBuffer text, long first, long second) {
        writer.write(context, text, first, second);
    }

    private Writer writer(DataType type) {
        return switch (type) {
            case NestedType.ArrayType array -> arrayWriter(array.element());
            case NestedType.MapType map -> mapWriter(map);
            case NestedType.StructType struct -> structWriter(struct);
            case DecimalType decimal
            when decimal.scale() > PLAIN_SCALE && !options.plainDecimals() ->
                (_, text, low, high) -> text.append(
                        Int128.toBigDecimal(low, high, decimal.scale()).toString());
            case DecimalType decimal ->
                (_, text, low, high) ->
                        text.advanceTo(Digits.decimal(text.reserve(Digits.ROOM), low, high, decimal.scale()));
            case IntervalType interval ->
                (_, text, value, _) -> {
                    text.advanceTo(IntervalDigits.print(text.appendByte('"').reserve(Digits.ROOM), value, interval));
                    text.appendByte('"');
                };
            case Primitive.BOOLEAN -> (_, text, value, _) -> text.append(value != 0 ? TRUE : FALSE);
            case Primitive.FLOAT ->
                (_, text, bits, _) -> {
                    float value = Float.intBitsToFloat((int) bits);
                    text.append(Float.isFinite(value) ? Float.toString(value) : "\"" + value + "\"");
                };
            case Primitive.DOUBLE -> (_, text, bits, _) -> JsonText.appendDouble(text, Double.longBitsToDouble(bits));
            case Primitive.STRING -> JsonEncoder::appendString;
            case Primitive.BINARY ->
                (_, text, bytes, length) -> text.appendByte('"')
                        .append(Base64.getEncoder().encode(Memory.getBytes(bytes, (int) length)))
                        .appendByte('"');
            case Primitive.DATE, Primitive.TIMESTAMP, Primitive.TIMESTAMP_NTZ -> timeWriter(type);
            case Primitive _ -> (_, text, value, _) -> text.advanceTo(Digits.integer(text.reserve(Digits.ROOM), value));
        };
    }

    private Writer timeWriter(DataType type) {
        String pattern = options.patterns().getOrDefault(type, Objects.requireNonNull(DEFAULT_PATTERNS.get(type)));
        PatternPrinter printer = new PatternPrinter(pattern);
        SessionZone zone = options.zoneOf(type);
        boolean needsEscapes = pattern.chars().anyMatch(symbol -> symbol < ' ' || symbol == '"' || symbol == '\\');
        return (context, text, value, _) -> {
            long timestamp = type == Primitive.DATE ? Micros.at(value, 0) : value;
            if (needsEscapes) {
                appendString(context, text, printer.print(timestamp, zone));
            } else {
                printer.append(text.appendByte('"'), timestamp, zone).appendByte('"');
            }
        };
    }

    private Writer arrayWriter(DataType element) {
        int width = Words.width(element);
        if (element.isIntegral()) {
            return (_, text, array, _) -> PartText.appendArray(text, array, width, false);
        }
        Writer elements = writer(element);
        return (context, text, array, _) -> {
            text.appendByte('[');
            for (int index = 0, count = PackedArray.count(array); index < count; index++) {
                writeElement(context, index > 0 ? text.appendByte(',') : text, elements, array, index, width);
            }
            text.appendByte(']');
        };
    }

    private Writer mapWriter(NestedType.MapType type) {
        if (type.key() instanceof NestedType) {
            throw QueryException.unsupported(
                    "JSON for a map whose keys are " + type.key().sql());
        }
        Writer keys = type.key() == Primitive.STRING ? writer(type.key()) : keyWriter(type.key());
        Writer values = writer(type.value());
        int keyWidth = Words.width(type.key());
        int valueWidth = Words.width(type.value());
        return (context, text, map, _) -> {
            text.appendByte('{');
            for (int index = 0, count = PackedArray.count(PackedMap.keys(map)); index < count; index++) {
                writeElement(
                        context, index > 0 ? text.appendByte(',') : text, keys, PackedMap.keys(map), index, keyWidth);
                writeElement(context, text.appendByte(':'), values, PackedMap.values(map), index, valueWidth);
            }
            text.appendByte('}');
        };
    }

    /// Spark names an entry by its key as it is held, so a date is its number of days.
    private static Writer keyWriter(DataType type) {
        return (context, text, first, second) -> {
            context.nested().pushWide(first, second);
            appendString(context, text, String.valueOf(HeldValues.pop(context.nested(), type)));
        };
    }

    private static void writeElement(
            FunctionContext context, TextBuffer text, Writer writer, long array, int index, int width) {
        if (PackedArray.isNull(array, index)) {
            text.append(NULL);
        } else {
            writer.write(
                    context,
                    text,
                    Words.firstOfElement(array, index, width),
                    Words.secondOfElement(array, index, width));
        }
    }

    private Writer structWriter(NestedType.StructType type) {
        PackedStruct layout = PackedStruct.of(type);
        JsonMembers members = new JsonMembers(type.fields(), options);
        int[] widths = layout.types().stream().mapToInt(Words::width).toArray();
        return (context, text, struct, _) -> {
            text.appendByte('{');
            boolean any = false;
            for (int field = 0; field < widths.length; field++) {
                int offset = layout.offset(field);
                any = members.write(
                        context,
                        text,
                        any,
                        field,
                        PackedStruct.isNull(struct, field),
                        Words.firstOfField(struct, offset, widths[field]),
                        Words.secondOfField(struct, offset, widths[field]));
            }
            text.appendByte('}');
        };
    }

    private static void appendString(FunctionContext context, TextBuffer text, long characters, long length) {
        JsonText.appendString(text, Charsets.repair(context, characters, (int) length), context.length);
    }

    private static void appendString(FunctionContext context, TextBuffer text, String characters) {
        JsonText.appendString(text, Utf8.result(context, characters), context.length);
    }
}
