package dev.ingot.runtime.function.number;

import dev.ingot.runtime.function.Errors;

/// IEEE 754 arithmetic, except that dividing by zero is an error.
public final class FloatingArithmetic {
    /// Keeps 26 of a double's 53 significant bits.
    private static final long UPPER_HALF = -1L << 27;

    private static final double SMALL_QUOTIENTS = 1 << 26;

    private FloatingArithmetic() {}

    public static float addFloat(float left, float right) {
        return left + right;
    }

    public static float subtractFloat(float left, float right) {
        return left - right;
    }

    public static float multiplyFloat(float left, float right) {
        return left * right;
    }

    public static float remainderFloat(float left, float right) {
        return (float) remainderDouble(left, right);
    }

    public static double addDouble(double left, double right) {
        return left + right;
    }

    public static double subtractDouble(double left, double right) {
        return left - right;
    }

    public static double multiplyDouble(double left, double right) {
        return left * right;
    }

    public static double divideDouble(double left, double right) {
        return left / divisor(right);
    }

    /// As Java's `%`, which is a call. A small quotient times either half of the divisor is exact, and so are the
    /// differences. One that was rounded up leaves a negative rest, and infinities leave NaN.
    public static double remainderDouble(double left, double right) {
        double dividend = Math.abs(left);
        double size = Math.abs(right);
        double quotient = Math.floor(dividend / size);
        double upperHalf = Double.longBitsToDouble(Double.doubleToRawLongBits(size) & UPPER_HALF);
        double rest = dividend - quotient * upperHalf - quotient * (size - upperHalf);
        return quotient < SMALL_QUOTIENTS && rest >= 0 ? Math.copySign(rest, left) : left % divisor(right);
    }

    private static double divisor(double value) {
        if (value == 0) {
            throw Errors.divisionByZero();
        }
        return value;
    }
}
