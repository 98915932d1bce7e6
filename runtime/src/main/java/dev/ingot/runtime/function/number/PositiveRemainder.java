package dev.ingot.runtime.function.number;

/// `pmod`: a negative remainder has a positive divisor added to it.
public final class PositiveRemainder {
    private PositiveRemainder() {}

    public static int ofInt(int left, int right) {
        return (int) ofLong(left, right);
    }

    public static long ofLong(long left, long right) {
        long remainder = IntegerArithmetic.remainderLong(left, right);
        return remainder < 0 && right > 0 ? remainder + right : remainder;
    }

    public static float ofFloat(float left, float right) {
        float remainder = FloatingArithmetic.remainderFloat(left, right);
        return remainder < 0 ? FloatingArithmetic.remainderFloat(remainder + right, right) : remainder;
    }

    public static double ofDouble(double left, double right) {
        double remainder = FloatingArithmetic.remainderDouble(left, right);
        return remainder < 0 ? FloatingArithmetic.remainderDouble(remainder + right, right) : remainder;
    }
}
