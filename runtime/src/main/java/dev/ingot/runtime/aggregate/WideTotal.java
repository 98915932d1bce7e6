package dev.ingot.runtime.aggregate;

import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;

/// Adds integers, decimals or intervals in three words, which no number of rows overflows. It is the sum that gives
/// NULL when it does not fit its type.
public record WideTotal() implements Aggregator {
    private static final int HIGH = 8;
    private static final int TOP = 16;

    @Override
    public int stateBytes() {
        return TOP + Long.BYTES;
    }

    public void update(Arena arena, long state, long low, long high) {
        add(state, low, high, high >> 63);
    }

    @Override
    public void merge(Arena arena, long state, long other) {
        add(state, Memory.getLong(other), Memory.getLong(other + HIGH), Memory.getLong(other + TOP));
    }

    public static ScalarFunction finisher(DataType type) {
        return type instanceof DecimalType decimal
                ? Finishers.bind(type, WideTotal.class, "decimalTotal", decimal.precision())
                : Finishers.bind(type, WideTotal.class, "integerTotal", type.carrier() == Carrier.INT);
    }

    public static long decimalTotal(FunctionContext context, long state, int length, int precision) {
        long low = Memory.getLong(state);
        context.high = Memory.getLong(state + HIGH);
        context.isNull = exceedsTwoWords(state) || !Int128.fits(low, context.high, precision);
        return low;
    }

    public static long integerTotal(FunctionContext context, long state, int length, boolean narrow) {
        long low = Memory.getLong(state);
        context.isNull = exceedsTwoWords(state)
                || !Int128.fitsLong(low, Memory.getLong(state + HIGH))
                || (narrow && low != (int) low);
        return low;
    }

    private static boolean exceedsTwoWords(long state) {
        return Memory.getLong(state + TOP) != Memory.getLong(state + HIGH) >> 63;
    }

    private static void add(long state, long low, long high, long top) {
        long oldLow = Memory.getLong(state);
        long oldHigh = Memory.getLong(state + HIGH);
        long newHigh = Int128.addHigh(oldLow, oldHigh, low, high);
        long carry = ((oldHigh & high) | ((oldHigh | high) & ~newHigh)) >>> 63;
        Memory.putLong(state, oldLow + low);
        Memory.putLong(state + HIGH, newHigh);
        Memory.putLong(state + TOP, Memory.getLong(state + TOP) + top + carry);
    }

    @Override
    public boolean isFlat() {
        return true;
    }
}
