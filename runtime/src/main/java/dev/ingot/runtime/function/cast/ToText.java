package dev.ingot.runtime.function.cast;

import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.decimal.PowersOfTen;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.SessionZone;
import dev.ingot.runtime.function.TextBuffer;
import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.function.time.Civil;
import dev.ingot.runtime.function.time.DateTimeText;
import dev.ingot.runtime.function.time.IntervalText;
import dev.ingot.runtime.function.time.Micros;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.IntervalType;

/// Casts to STRING. Integers, most decimals and most dates are written straight into the arena, last digit first.
public final class ToText {
    /// A sign, the 19 digits of a long and a point, or a sign, "0." and a fraction of 18 digits.
    private static final int LONGEST_NUMBER = 21;

    private static final int DATE_LENGTH = 10;
    private static final int LONGEST_TIMESTAMP = 26;

    private ToText() {}

    public static long sameBytes(FunctionContext context, long address, int length) {
        context.length = length;
        return address;
    }

    public static long fromBoolean(FunctionContext context, boolean value) {
        return Utf8.result(context, Boolean.toString(value));
    }

    public static long fromLong(FunctionContext context, long value) {
        return fromDecimal(context, value, value >> 63, 0);
    }

    public static long fromDecimal(FunctionContext context, long low, long high, int scale) {
        if (!Int128.fitsLong(low, high) || scale > PowersOfTen.MAX_LONG_EXPONENT) {
            return Utf8.result(context, Int128.toBigDecimal(low, high, scale).toPlainString());
        }
        long end = context.arena().allocate(LONGEST_NUMBER) + LONGEST_NUMBER;
        long start = end;
        long whole = low;
        if (scale > 0) {
            whole = low / PowersOfTen.low(scale);
            start = prepend(prependDigits(end, low - whole * PowersOfTen.low(scale), scale), '.');
        }
        start = prependDigits(start, whole, 1);
        start = low < 0 ? prepend(start, '-') : start;
        context.length = (int) (end - start);
        return start;
    }

    public static long fromFloat(FunctionContext context, float value) {
        return Utf8.result(context, Float.toString(value));
    }

    public static long fromDouble(FunctionContext context, double value) {
        return Utf8.result(context, Double.toString(value));
    }

    public static long fromDate(FunctionContext context, int day) {
        int year = Civil.year(day);
        if (year < 0 || year > 9999) {
            return Utf8.result(context, DateTimeText.formatDate(day));
        }
        long start = context.arena().allocate(DATE_LENGTH) + DATE_LENGTH;
        start = prepend(prependDigits(start, Civil.dayOfMonth(day), 2), '-');
        start = prepend(prependDigits(start, Civil.month(day), 2), '-');
        context.length = DATE_LENGTH;
        return prependDigits(start, year, 4);
    }

    public static long fromTimestamp(FunctionContext context, long timestamp, SessionZone zone) {
        long local = zone.toLocal(timestamp);
        int day = Micros.day(local);
        int year = Civil.year(day);
        if (year < 0 || year > 9999) {
            return Utf8.result(context, DateTimeText.formatTimestamp(local));
        }
        long time = local - day * Micros.PER_DAY;
        int second = (int) (time / Micros.PER_SECOND);
        TextBuffer text = context.startText(LONGEST_TIMESTAMP).appendDigits(year, 4);
        text.appendByte('-').appendDigits(Civil.month(day), 2).appendByte('-').appendDigits(Civil.dayOfMonth(day), 2);
        text.appendByte(' ').appendDigits(second / 3600, 2).appendByte(':').appendDigits(second / 60 % 60, 2);
        text.appendByte(':').appendDigits(second % 60, 2);
        int fraction = (int) (time % Micros.PER_SECOND);
        int digits = 6;
        for (; fraction != 0 && fraction % 10 == 0; fraction /= 10) {
            digits--;
        }
        return (fraction == 0 ? text : text.appendByte('.').appendDigits(fraction, digits)).finish();
    }

    public static long fromInterval(FunctionContext context, long interval, IntervalType type) {
        return Utf8.result(context, IntervalText.format(interval, type));
    }

    /// Writes the magnitude of `value` in at least `width` digits that stop at `end`, and gives their start.
    private static long prependDigits(long end, long value, int width) {
        long start = end;
        for (long rest = value; rest != 0 || end - start < width; rest /= 10) {
            start = prepend(start, (char) ('0' + Math.abs((int) (rest % 10))));
        }
        return start;
    }

    private static long prepend(long end, char symbol) {
        Memory.putByte(end - 1, (byte) symbol);
        return end - 1;
    }
}
