package dev.ingot.planner.plan;

import dev.ingot.runtime.error.SqlState;

/// What ends a recursion that goes on giving rows. `Long.MAX_VALUE` is no limit.
///
/// @param levels more levels than these, the anchor's included, are an error
/// @param rows reaching this many rows is an error
/// @param wanted it may stop once it has this many rows, because a LIMIT above needs no more
public record RecursionLimits(long levels, long rows, long wanted) {
    public static final SqlState INVALID_RECURSION = new SqlState("42836");
    public static final RecursionLimits DEFAULT = new RecursionLimits(100, 1_000_000, Long.MAX_VALUE);

    /// As in Spark, a LIMIT takes the place of the limit on rows.
    public RecursionLimits under(long limit) {
        return new RecursionLimits(levels, Long.MAX_VALUE, Math.min(wanted, limit));
    }

    public RecursionLimits withLevels(long other) {
        return new RecursionLimits(other, rows, wanted);
    }
}
