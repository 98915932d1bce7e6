package dev.ingot.codegen.value;

/// SQL's order of floating-point numbers: the two zeros are equal, and NaN is equal to itself and above all else.
public final class FloatingOrder {
    private FloatingOrder() {}

    public static boolean less(double left, double right) {
        return !(left >= right) && !Double.isNaN(left);
    }

    public static boolean equal(double left, double right) {
        return left == right || (Double.isNaN(left) && Double.isNaN(right));
    }
}
