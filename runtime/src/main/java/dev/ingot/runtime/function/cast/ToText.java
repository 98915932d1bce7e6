package dev.ingot.runtime.function.cast;

import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.decimal.PowersOfTen;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.SessionZone;
import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.IntervalType;

/// Casts to STRING. Numbers, times and intervals are written straight into the arena, by [Digits].
public final class ToText {
    private static final long TRUE = 0x65757274L;
    private static final long FALSE = 0x65736C6166L;

    private ToText() {}

    public static long sameBytes(FunctionContext context, long address, int length) {
        context.length = length;
        return address;
    }

    public static long fromBoolean(FunctionContext context, boolean value) {
        long text = context.arena().allocate(Long.BYTES);
        int bit = value ? 1 : 0;
        Memory.putLong(text, FALSE ^ ((TRUE ^ FALSE) & -bit));
        return result(context, text, text + "false".length() - bit);
    }

    public static long fromLong(FunctionContext context, long value) {
        long text = context.arena().allocate(Digits.NARROW_ROOM);
        return result(context, text, Digits.integer(text, value));
    }

    public static long fromDecimal(FunctionContext context, long low, long high, int scale) {
        boolean narrow = Int128.fitsLong(low, high) && scale <= PowersOfTen.MAX_LONG_EXPONENT;
        long text = context.arena().allocate(narrow ? Digits.NARROW_ROOM : Digits.ROOM);
        return result(context, text, Digits.decimal(text, low, high, scale));
    }

    public static long fromFloat(FunctionContext context, float value) {
        return Utf8.result(context, Float.toString(value));
    }

    public static long fromDouble(FunctionContext context, double value) {
        long text = context.arena().allocate(Digits.NARROW_ROOM);
        return result(context, text, Digits.floating(text, value));
    }

    public static long fromDate(FunctionContext context, int day) {
        long text = context.arena().allocate(Digits.NARROW_ROOM);
        return result(context, text, Digits.date(text, day));
    }

    public static long fromTimestamp(FunctionContext context, long timestamp, SessionZone zone) {
        long text = context.arena().allocate(Digits.NARROW_ROOM);
        return result(context, text, Digits.timestamp(text, zone.toLocal(timestamp), ' '));
    }

    public static long fromInterval(FunctionContext context, long interval, IntervalType type) {
        long text = context.arena().allocate(Digits.ROOM);
        return result(context, text, IntervalDigits.print(text, interval, type));
    }

    private static long result(FunctionContext context, long start, long end) {
        context.length = (int) (end - start);
        return start;
    }
}
