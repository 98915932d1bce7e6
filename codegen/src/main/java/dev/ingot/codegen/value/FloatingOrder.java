package dev.ingot.codegen.value;

/// SQL's order of floating-point numbers: the two zeros are equal, and NaN is equal to itself and above all else.
///
/// The test for NaN comes first. It is predictable, and the comparison that follows then needs no branch.
public final class FloatingOrder {
    private FloatingOrder() {}

    public static boolean less(double left, double right) {
        return Double.isNaN(right) ? !Double.isNaN(left) : left < right;
    }

    public static boolean equal(double left, double right) {
        return Double.isNaN(right) ? Double.isNaN(left) : left == right;
    }
}
