package dev.ingot.runtime.table;

import dev.ingot.runtime.filter.Zone;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Range;
import org.jspecify.annotations.Nullable;

/// What one pass learns exactly about a run of a column's rows.
///
/// @param min the least value as [Cells#raw] gives it; null, like `max`, if every row is NULL
/// @param ascending no row is NULL and none is less than the one before
/// @param runs the number of distinct values, if the rows are ascending
/// @param ascii no value is anything but a string of ASCII outside a dictionary
record Extent(
        long rows,
        long nulls,
        @Nullable Object min,
        @Nullable Object max,
        boolean ascending,
        long runs,
        boolean ascii) {
    static final Extent EMPTY = new Extent(0, 0, null, null, true, 0, true);

    /// Longer strings are seldom filtered by order, and would make a zone map large.
    private static final int LONGEST_ZONE_STRING = 32;

    /// The extent of these rows followed by those of `next`.
    Extent then(Extent next) {
        long allRows = rows + next.rows;
        long allNulls = nulls + next.nulls;
        boolean bothAscend = ascending && next.ascending;
        if (min == null || max == null) {
            return new Extent(allRows, allNulls, next.min, next.max, bothAscend, next.runs, next.ascii);
        }
        if (next.min == null || next.max == null) {
            return new Extent(allRows, allNulls, min, max, bothAscend, runs, ascii);
        }
        int seam = Cells.compare(max, next.min);
        return new Extent(
                allRows,
                allNulls,
                Cells.compare(min, next.min) <= 0 ? min : next.min,
                Cells.compare(max, next.max) >= 0 ? max : next.max,
                bothAscend && seam <= 0,
                runs + next.runs - (seam == 0 ? 1 : 0),
                ascii && next.ascii);
    }

    long values() {
        return rows - nulls;
    }

    /// Whether every value here is less than every value of `other`.
    boolean isBelow(Extent other) {
        return max == null || other.min == null || Cells.compare(max, other.min) < 0;
    }

    /// The range of a type that is carried as an integer.
    Range range() {
        return min == null || max == null ? new Range(0, 0) : new Range(Cells.toInteger(min), Cells.toInteger(max));
    }

    Zone zone(DataType type) {
        boolean hasNulls = nulls > 0;
        if (values() == 0) {
            return Zone.ALL_NULL;
        }
        if (type.carrier().isInteger()) {
            return Zone.ofIntegers(hasNulls, range());
        }
        if (type.isFloating() && min instanceof Number least && max instanceof Number greatest) {
            return Zone.ofFloating(hasNulls, least.doubleValue(), greatest.doubleValue());
        }
        if (min instanceof Bytes least
                && max instanceof Bytes greatest
                && Math.max(least.length(), greatest.length()) <= LONGEST_ZONE_STRING) {
            return Zone.ofStrings(hasNulls, least, greatest);
        }
        return new Zone(hasNulls, false, null);
    }
}
