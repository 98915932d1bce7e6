package dev.ingot.runtime.function.cast;

import dev.ingot.runtime.decimal.Doubles;
import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.decimal.PowersOfTen;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.OnBadText;
import dev.ingot.runtime.function.number.DecimalArithmetic;
import dev.ingot.runtime.function.number.DecimalTypes;
import dev.ingot.runtime.function.number.IntegerArithmetic;
import dev.ingot.runtime.function.time.IntervalText;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.Primitive;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.function.Function;

/// Casts from STRING to booleans, numbers and intervals. Plain digits are read in place; exponents, very long numbers
/// and special values go through the JDK's parsers, as in Spark.
public final class FromText {
    /// All that the JDK's parsers take besides digits. Other text is spared their exceptions.
    private static final String IN_DECIMALS = "+-.e";

    private static final String IN_DOUBLES = IN_DECIMALS + "abcdfinptxy";

    private FromText() {}

    public static boolean toBoolean(FunctionContext context, long text, int length, OnBadText onBad) {
        TextCursor cursor = new TextCursor(text, length, Primitive.BOOLEAN);
        boolean value = switch (cursor.rest().toLowerCase(Locale.ROOT)) {
            case "t", "true", "y", "yes", "1" -> true;
            case "f", "false", "n", "no", "0" -> false;
            default -> cursor.require(false);
        };
        cursor.settle(context, onBad);
        return value;
    }

    public static int toInt(FunctionContext context, long text, int length, OnBadText onBad, DataType type) {
        return (int) toInteger(context, text, length, onBad, type);
    }

    public static long toLong(FunctionContext context, long text, int length, OnBadText onBad) {
        return toInteger(context, text, length, onBad, Primitive.BIGINT);
    }

    private static long toInteger(FunctionContext context, long text, int length, OnBadText onBad, DataType type) {
        long largest = Long.MAX_VALUE >> IntegerArithmetic.unusedBits(type);
        long plain = DigitWords.read(text, length);
        if (plain >= 0 && plain <= largest) {
            context.isNull = false;
            return plain;
        }
        TextCursor cursor = new TextCursor(text, length, type);
        boolean minus = cursor.takeMinus();
        // Summed as a negative number, since those reach one further.
        long limit = minus ? ~largest : -largest;
        long negated = 0;
        do {
            int digit = cursor.require(cursor.atDigit() && negated >= Long.MIN_VALUE / 10) ? cursor.takeDigit() : 0;
            cursor.require(negated * 10 >= limit + digit);
            negated = negated * 10 - digit;
        } while (cursor.remaining() > 0);
        cursor.settle(context, onBad);
        return minus ? negated : -negated;
    }

    public static float toFloat(FunctionContext context, long text, int length, OnBadText onBad) {
        return parse(
                context,
                new TextCursor(text, length, Primitive.FLOAT),
                onBad,
                IN_DOUBLES,
                number -> Float.valueOf(javaSpelling(number)),
                0f);
    }

    public static double toDouble(FunctionContext context, long text, int length, OnBadText onBad) {
        int scale = readPlain(context, new TextCursor(text, length, Primitive.DOUBLE));
        long unscaled = context.high;
        // A zero may have a sign to keep.
        if (scale >= 0 && unscaled != 0) {
            return Doubles.ofDecimal(unscaled, unscaled >> 63, scale);
        }
        return parse(
                context,
                new TextCursor(text, length, Primitive.DOUBLE),
                onBad,
                IN_DOUBLES,
                number -> Double.valueOf(javaSpelling(number)),
                0d);
    }

    public static long toDecimal(FunctionContext context, long text, int length, OnBadText onBad, DecimalType type) {
        int scale = readPlain(context, new TextCursor(text, length, type));
        long unscaled = context.high;
        if (scale >= 0) {
            return DecimalArithmetic.rescale(
                    context, unscaled, unscaled >> 63, type.scale() - scale, RoundingMode.HALF_UP, type);
        }
        return fit(
                context,
                parse(
                        context,
                        new TextCursor(text, length, type),
                        onBad,
                        IN_DECIMALS,
                        BigDecimal::new,
                        BigDecimal.ZERO),
                type);
    }

    private static <T> T parse(
            FunctionContext context,
            TextCursor cursor,
            OnBadText onBad,
            String symbols,
            Function<String, T> parser,
            T ifBad) {
        T value = ifBad;
        try {
            value = cursor.require(cursor.hasOnlyDigitsAnd(symbols)) ? parser.apply(cursor.rest()) : ifBad;
        } catch (NumberFormatException malformed) {
            cursor.require(false);
        }
        cursor.settle(context, onBad);
        return value;
    }

    public static int toMonths(long text, int length, IntervalType type) {
        return (int) toMicros(text, length, type);
    }

    public static long toMicros(long text, int length, IntervalType type) {
        return IntervalText.parse(new TextCursor(text, length, type).rest(), type);
    }

    /// Rounds a number of any size to a decimal type, as a 128-bit result.
    public static long fit(FunctionContext context, BigDecimal value, DecimalType type) {
        BigDecimal rounded = DecimalTypes.rounded(value, type);
        context.high = Int128.high(rounded);
        return Int128.low(rounded);
    }

    /// Reads up to 18 digits with an optional sign and point. Gives their scale and leaves their unscaled value in
    /// `context.high`, or gives -1 for any other text.
    private static int readPlain(FunctionContext context, TextCursor cursor) {
        boolean minus = cursor.takeMinus();
        long unscaled = 0;
        int digits = 0;
        for (; cursor.atDigit(); digits++) {
            unscaled = unscaled * 10 + cursor.takeDigit();
        }
        int scale = 0;
        if (cursor.take('.')) {
            for (; cursor.atDigit(); scale++) {
                unscaled = unscaled * 10 + cursor.takeDigit();
            }
        }
        context.isNull = false;
        context.high = minus ? -unscaled : unscaled;
        digits += scale;
        return cursor.remaining() == 0 && digits > 0 && digits <= PowersOfTen.MAX_LONG_EXPONENT ? scale : -1;
    }

    private static String javaSpelling(String number) {
        return switch (number.toLowerCase(Locale.ROOT)) {
            case "inf", "+inf", "infinity", "+infinity" -> "Infinity";
            case "-inf", "-infinity" -> "-Infinity";
            case "nan" -> "NaN";
            default -> number;
        };
    }
}
