package dev.ingot.planner.cost;

import dev.ingot.planner.expr.Attribute;

/// A runtime filter on its way down to scans: `join` will drop every row whose `column` is NULL or is not among the
/// build side's values for one key, so anything below may drop such rows too.
///
/// @param kept the share of rows that pass
/// @param pastFailure whether it came through an operator that can fail, which must not be shown any new rows
public record KeyFilter(
        JoinShape join, int keyIndex, Attribute column, double kept, double costPerRow, boolean pastFailure) {
    KeyFilter on(Attribute other) {
        return new KeyFilter(join, keyIndex, other, kept, costPerRow, pastFailure);
    }

    KeyFilter past(boolean canFail) {
        return canFail ? new KeyFilter(join, keyIndex, column, kept, costPerRow, true) : this;
    }

    @SuppressWarnings("ReferenceEquality") // two joins may look alike
    boolean isSameAs(KeyFilter other) {
        return join == other.join && keyIndex == other.keyIndex && column.equals(other.column);
    }
}
