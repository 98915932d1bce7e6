package dev.ingot.planner.cost;

import dev.ingot.runtime.type.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What is expected of one column's values.
///
/// @param distinct how many different values are present
/// @param domain how many values they are drawn from, which a filter on other columns does not change
/// @param counted whether those numbers derive from a count, rather than from the bounds that rows and range set
/// @param range for a type carried as an integer
/// @param tables those whose columns it comes from or is known to equal
record ColumnEstimate(
        double distinct,
        double domain,
        boolean counted,
        double nullFraction,
        @Nullable Range range,
        List<Table> tables) {
    private static final double FEW_CATEGORIES = 25;
    private static final double USUAL_GROUP_ROWS = 4;

    /// One scan of a table.
    record Table(int id, double rows) {}

    static ColumnEstimate unknown(double rows) {
        return new ColumnEstimate(rows, rows, false, 0, null, List.of());
    }

    static ColumnEstimate ofDistinct(double distinct) {
        return new ColumnEstimate(distinct, distinct, true, 0, null, List.of());
    }

    /// The share of the distinct values that is left when a random `fraction` of `rows` is.
    double survivingShare(double rows, double fraction) {
        double rowsPerValue = rows / distinct;
        return rowsPerValue <= 1.01 || fraction >= 1 ? fraction : 1 - Math.pow(1 - fraction, rowsPerValue);
    }

    /// After keeping a `fraction` of `rows` for a reason that has nothing to do with this column.
    ColumnEstimate thinned(double rows, double fraction) {
        return fraction >= 1 ? this : withDistinct(distinct * survivingShare(rows, fraction));
    }

    /// After keeping a `fraction` of the values, all of them within `bounds`.
    ColumnEstimate narrowed(double fraction, @Nullable Range bounds) {
        return new ColumnEstimate(
                Math.max(1, distinct * fraction), Math.max(1, domain * fraction), counted, 0, bounds, tables);
    }

    ColumnEstimate atMost(double rows) {
        return distinct <= rows ? this : withDistinct(rows);
    }

    ColumnEstimate withNulls(double fraction) {
        return new ColumnEstimate(distinct, domain, counted, fraction, range, tables);
    }

    /// How many groups it makes. A column that was not counted, and that someone groups by, surely has repeats.
    double groups() {
        double values = distinct;
        if (!counted && range == null) {
            values = Math.min(distinct, Math.max(FEW_CATEGORIES, Math.sqrt(distinct)));
        } else if (!counted && tables.size() == 1 && domain > tables.getFirst().rows() / USUAL_GROUP_ROWS) {
            values = Math.min(
                    distinct, Math.max(FEW_CATEGORIES, tables.getFirst().rows() / USUAL_GROUP_ROWS));
        }
        return nullFraction > 0 ? values + 1 : values;
    }

    private ColumnEstimate withDistinct(double values) {
        return new ColumnEstimate(Math.max(1, values), domain, counted, nullFraction, range, tables);
    }
}
