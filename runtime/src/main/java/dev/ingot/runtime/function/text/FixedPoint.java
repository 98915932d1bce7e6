package dev.ingot.runtime.function.text;

import dev.ingot.runtime.decimal.Doubles;
import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.decimal.PowersOfTen;
import dev.ingot.runtime.decimal.Rounding;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.cast.Digits;
import dev.ingot.runtime.memory.Memory;
import java.math.RoundingMode;

/// Prints numbers with so many decimal places, as the JDK's formatters do in US English. Each method returns the text
/// as a function's result, or gives [#DECLINED] for a number that is very large or whose rounding only the JDK can
/// tell.
final class FixedPoint {
    static final long DECLINED = 0;

    private FixedPoint() {}

    static long ofDouble(FunctionContext context, double value, int places, boolean grouped) {
        long unscaled = Doubles.roundQuickly(value, places);
        return unscaled == Doubles.UNDECIDED
                ? DECLINED
                : print(context, Double.doubleToRawLongBits(value) < 0, Math.abs(unscaled), places, grouped);
    }

    static long ofDecimal(
            FunctionContext context, long low, long high, int scale, int places, RoundingMode mode, boolean grouped) {
        int added = places - scale;
        if (Math.max(scale, places) > PowersOfTen.MAX_LONG_EXPONENT
                || !Int128.fits(low, high, PowersOfTen.MAX_LONG_EXPONENT - Math.max(added, 0))) {
            return DECLINED;
        }
        long unscaled = added >= 0 ? low * PowersOfTen.low(added) : Rounding.dropDigits(low, -added, mode);
        return print(context, low < 0, Math.abs(unscaled), places, grouped);
    }

    static long ofLong(FunctionContext context, long value, boolean grouped) {
        return value == Long.MIN_VALUE ? DECLINED : print(context, value < 0, Math.abs(value), 0, grouped);
    }

    /// A negative number that is rounded to zero keeps its sign.
    private static long print(FunctionContext context, boolean negative, long magnitude, int places, boolean grouped) {
        long text = context.arena().allocate(Digits.ROOM);
        Memory.putByte(text, (byte) '-');
        long end = Digits.fixedPoint(text + (negative ? 1 : 0), magnitude, places, grouped);
        context.arena().takeBack(end, text + Digits.ROOM);
        context.length = (int) (end - text);
        return text;
    }
}
