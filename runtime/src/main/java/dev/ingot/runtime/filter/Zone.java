package dev.ingot.runtime.filter;

import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.Range;
import org.jspecify.annotations.Nullable;

/// What is known of one column in a run of rows.
///
/// @param mayHaveNulls false only if no row is NULL
/// @param allNull true only if every row is NULL
/// @param bounds hold every value that is not NULL; they need not be tight
public record Zone(
        boolean mayHaveNulls, boolean allNull, @Nullable Bounds bounds) {
    public static final Zone UNKNOWN = new Zone(true, false, null);
    public static final Zone ALL_NULL = new Zone(true, true, null);

    public sealed interface Bounds {}

    /// For a type carried as an integer.
    public record IntegerBounds(Range range) implements Bounds {}

    /// In Spark's order, where NaN is the greatest value: `max` is NaN unless the rows are known to hold none.
    public record FloatingBounds(double min, double max) implements Bounds {}

    /// In the order of unsigned bytes.
    public record StringBounds(Bytes min, Bytes max) implements Bounds {}

    public static Zone ofIntegers(boolean mayHaveNulls, Range range) {
        return new Zone(mayHaveNulls, false, new IntegerBounds(range));
    }

    public static Zone ofFloating(boolean mayHaveNulls, double min, double max) {
        return new Zone(mayHaveNulls, false, new FloatingBounds(min, max));
    }

    public static Zone ofStrings(boolean mayHaveNulls, Bytes min, Bytes max) {
        return new Zone(mayHaveNulls, false, new StringBounds(min, max));
    }
}
