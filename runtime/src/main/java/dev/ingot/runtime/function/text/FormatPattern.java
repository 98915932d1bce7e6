package dev.ingot.runtime.function.text;

import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.HeldValues;
import dev.ingot.runtime.function.TextBuffer;
import dev.ingot.runtime.function.cast.Digits;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.IllegalFormatException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// A pattern of Java's `Formatter`, for values of known types. `%s`, `%d` and `%f`, with widths, places and the flags
/// `-`, `0` and `,`, are printed in the arena. Other patterns, and extreme values, go to the JDK.
public final class FormatPattern {
    private static final Pattern FIELD =
            Pattern.compile("([^%]*)%(?:([-0])(?=,?[1-9]))?(,)?([1-9]\\d{0,2})?(?:\\.(\\d{1,2}))?([sdf])");
    private static final int DEFAULT_PLACES = 6;

    /// Returns a value, given as its [Words], as a function's result, or gives [FixedPoint#DECLINED].
    private interface Printer {
        long print(FunctionContext context, long first, long second);
    }

    /// A value and the text before it. The flag is `-` to pad on the right, `0` to pad with zeros, or else a space.
    @SuppressWarnings("ArrayRecordComponent")
    private record Field(byte[] before, Printer printer, char flag, int width, byte[] ofNull) {}

    private final String pattern;
    private final List<DataType> types;

    /// Null if some part needs the JDK.
    private final Field @Nullable [] fields;

    private final byte[] after;

    FormatPattern(String pattern, List<DataType> types) {
        this.pattern = pattern;
        this.types = types;
        List<Field> found = new ArrayList<>();
        Matcher field = FIELD.matcher(pattern);
        int end = 0;
        while (found.size() < types.size()
                && field.region(end, pattern.length()).lookingAt()) {
            Printer printer = printer(field, types.get(found.size()));
            if (printer == null) {
                break;
            }
            found.add(new Field(
                    field.group(1).getBytes(StandardCharsets.UTF_8),
                    printer,
                    field.group(2) == null ? ' ' : field.group(2).charAt(0),
                    field.group(4) == null ? 0 : Integer.parseInt(field.group(4)),
                    String.format(Locale.US, pattern.substring(field.end(1), field.end()), (Object) null)
                            .getBytes(StandardCharsets.UTF_8)));
            end = field.end();
        }
        String rest = pattern.substring(end);
        fields = rest.replace("%%", "").contains("%") ? null : found.toArray(Field[]::new);
        after = rest.replace("%%", "%").getBytes(StandardCharsets.UTF_8);
    }

    private static @Nullable Printer printer(Matcher field, DataType type) {
        char conversion = field.group(6).charAt(0);
        boolean grouped = field.group(3) != null;
        if (conversion == 'f') {
            return fractionPrinter(
                    type, field.group(5) == null ? DEFAULT_PLACES : Integer.parseInt(field.group(5)), grouped);
        }
        if (field.group(5) != null || (conversion == 's' && (grouped || "0".equals(field.group(2))))) {
            return null;
        }
        if (type.isIntegral()) {
            return (context, value, _) -> FixedPoint.ofLong(context, value, grouped);
        }
        // Java counts a width in UTF-16 units.
        boolean padded = field.group(4) != null;
        return conversion == 's' && type == Primitive.STRING
                ? (context, text, length) -> padded && !Utf8.isAscii(text, (int) length)
                        ? FixedPoint.DECLINED
                        : Utf8.slice(context, text, 0, (int) length)
                : null;
    }

    private static @Nullable Printer fractionPrinter(DataType type, int places, boolean grouped) {
        return switch (type) {
            case Primitive.DOUBLE ->
                (context, bits, _) -> FixedPoint.ofDouble(context, Double.longBitsToDouble(bits), places, grouped);
            case Primitive.FLOAT ->
                (context, bits, _) -> FixedPoint.ofDouble(context, Float.intBitsToFloat((int) bits), places, grouped);
            case DecimalType decimal ->
                (context, low, high) -> FixedPoint.ofDecimal(
                        context, low, high, decimal.scale(), places, RoundingMode.HALF_UP, grouped);
            default -> null;
        };
    }

    /// Takes the values above `mark` off the stack, and returns the text as a function's result.
    long format(FunctionContext context, int mark) {
        NestedWriter values = context.nested();
        if (fields == null) {
            return formatGenerally(context);
        }
        TextBuffer text = context.startText(pattern.length() + (long) Digits.ROOM);
        for (int index = 0; index < fields.length; index++) {
            Field field = fields[index];
            int value = mark + index;
            text.append(field.before);
            if (values.isNull(value)) {
                text.append(field.ofNull);
                continue;
            }
            long printed = field.printer.print(context, values.first(value), values.second(value));
            if (printed == FixedPoint.DECLINED) {
                return formatGenerally(context);
            }
            pad(text, printed, context.length, field);
        }
        values.truncate(mark);
        return text.append(after).finish();
    }

    private static void pad(TextBuffer text, long value, int length, Field field) {
        int sign = field.flag == '0' && Memory.getByte(value) == '-' ? 1 : 0;
        int before = field.flag == '-' ? length : sign;
        text.append(value, before);
        for (int filled = length; filled < field.width; filled++) {
            text.appendByte(field.flag == '0' ? '0' : ' ');
        }
        text.append(value + before, length - before);
    }

    private long formatGenerally(FunctionContext context) {
        @Nullable Object[] values = new Object[types.size()];
        for (int i = values.length - 1; i >= 0; i--) {
            values[i] = HeldValues.pop(context.nested(), types.get(i));
        }
        try {
            return Utf8.result(context, String.format(Locale.US, pattern, values));
        } catch (IllegalFormatException mismatch) {
            throw Errors.invalidArgument(
                    "the pattern " + Errors.quote(pattern) + " does not fit its values: " + mismatch.getMessage());
        }
    }
}
