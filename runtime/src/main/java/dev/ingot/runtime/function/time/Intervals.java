package dev.ingot.runtime.function.time;

import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.decimal.Int256;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.number.FloatingArithmetic;
import java.math.RoundingMode;

/// Arithmetic on intervals, which count months in an `int` or microseconds in a `long`. Products and quotients round
/// halves away from zero.
public final class Intervals {
    private Intervals() {}

    public static int addMonths(int left, int right, int sign) {
        return months(left + (long) sign * right);
    }

    public static long addMicros(long left, long right, int sign) {
        try {
            return sign > 0 ? Math.addExact(left, right) : Math.subtractExact(left, right);
        } catch (ArithmeticException overflow) {
            throw Errors.intervalOverflow();
        }
    }

    public static int negateMonths(int months) {
        return addMonths(0, months, -1);
    }

    public static long negateMicros(long micros) {
        return addMicros(0, micros, -1);
    }

    public static int absMonths(int months) {
        return months < 0 ? negateMonths(months) : months;
    }

    public static long absMicros(long micros) {
        return micros < 0 ? negateMicros(micros) : micros;
    }

    public static int scaleMonthsByDouble(long months, double factor, boolean divide) {
        return months(scaleMicrosByDouble(months, factor, divide));
    }

    public static long scaleMicrosByDouble(long micros, double factor, boolean divide) {
        double exact = divide ? FloatingArithmetic.divideDouble((double) micros, factor) : (double) micros * factor;
        if (!(exact >= -0x1p63 && exact < 0x1p63)) {
            throw Errors.intervalOverflow();
        }
        return (long) exact + (Math.abs(exact % 1) >= 0.5 ? (long) Math.signum(exact) : 0);
    }

    public static int scaleMonthsByDecimal(
            FunctionContext context, long months, long low, long high, int scale, boolean divide) {
        return months(scaleMicrosByDecimal(context, months, low, high, scale, divide));
    }

    public static long scaleMicrosByDecimal(
            FunctionContext context, long micros, long low, long high, int scale, boolean divide) {
        if (!divide
                && scale == 0
                && Int128.fitsLong(low, high)
                && Int128.fitsLong(micros * low, Math.multiplyHigh(micros, low))) {
            return micros * low;
        }
        Int256 result = context.register();
        if (!divide) {
            result.setProduct(micros, micros >> 63, low, high).shift(-scale, RoundingMode.HALF_UP);
        } else if ((low | high) != 0) {
            result.set(micros, micros >> 63).shift(scale, RoundingMode.DOWN).divide(low, high, RoundingMode.HALF_UP);
        } else {
            throw Errors.divisionByZero();
        }
        if (!result.fitsLong()) {
            throw Errors.intervalOverflow();
        }
        return result.low();
    }

    static int months(long months) {
        if (months != (int) months) {
            throw Errors.intervalOverflow();
        }
        return (int) months;
    }
}
