package dev.ingot.runtime.filter;

import dev.ingot.runtime.kernel.RangeKernel;
import dev.ingot.runtime.type.CompareOp;
import java.util.List;

/// Whether a floating-point number lies between two bounds, both included. NaN never does, and the two zeros are equal.
record FloatingMatcher(double min, double max) implements NumberMatcher {
    private static final FloatingMatcher NUMBERS =
            new FloatingMatcher(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    private static final FloatingMatcher NOTHING =
            new FloatingMatcher(Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);

    /// A comparison in Spark's order. NaN is the greatest value, so what it passes is the negation of a range.
    static ValueMatcher of(CompareOp op, double value) {
        boolean nan = Double.isNaN(value);
        return switch (op) {
            case EQUAL -> nan ? NUMBERS.negatedIf(true) : new FloatingMatcher(value, value);
            case LESS_OR_EQUAL -> nan ? NOTHING.negatedIf(true) : new FloatingMatcher(Double.NEGATIVE_INFINITY, value);
            case LESS -> nan ? NUMBERS : below(value);
            case NOT_EQUAL, GREATER, GREATER_OR_EQUAL -> of(op.negate(), value).negatedIf(true);
        };
    }

    /// Equality with any of the values, none of which is NaN.
    static ValueMatcher anyOf(List<Double> values) {
        return new AnyMatcher(
                values.stream().map(value -> new FloatingMatcher(value, value)).toList());
    }

    private static FloatingMatcher below(double value) {
        return value == Double.NEGATIVE_INFINITY
                ? NOTHING
                : new FloatingMatcher(Double.NEGATIVE_INFINITY, Math.nextDown(value));
    }

    @Override
    public void testPacked(long values, int width, int count, long mask, Workspace workspace) {
        if (width == Double.BYTES) {
            RangeKernel.doubles(values, count, min, max, mask);
        } else {
            RangeKernel.floats(values, count, -floor(-min), floor(max), mask);
        }
    }

    /// The greatest float that does not exceed `bound`.
    private static float floor(double bound) {
        float nearest = (float) bound;
        return nearest > bound ? Math.nextDown(nearest) : nearest;
    }

    @Override
    public int sparsity(int width) {
        return ValueMatcher.cheap(width);
    }
}
