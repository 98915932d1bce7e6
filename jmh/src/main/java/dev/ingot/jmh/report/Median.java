package dev.ingot.jmh.report;

import java.util.Collection;

/// The middle of some measurements.
public final class Median {
    private Median() {}

    /// Of an even number it is the mean of the middle two, and of none NaN.
    public static double of(Collection<? extends Number> values) {
        double[] sorted =
                values.stream().mapToDouble(Number::doubleValue).sorted().toArray();
        return sorted.length == 0 ? Double.NaN : (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
