package dev.ingot.runtime.function.number;

import dev.ingot.runtime.function.Errors;

/// IEEE 754 arithmetic, except that dividing by zero is an error.
public final class FloatingArithmetic {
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

    public static double remainderDouble(double left, double right) {
        return left % divisor(right);
    }

    private static double divisor(double value) {
        if (value == 0) {
            throw Errors.divisionByZero();
        }
        return value;
    }
}
