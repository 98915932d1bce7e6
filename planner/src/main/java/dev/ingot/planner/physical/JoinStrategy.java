package dev.ingot.planner.physical;

/// How a [PhysicalJoin] finds matches. Each strategy supports every [JoinKind].
public enum JoinStrategy {
    /// One table that all threads probe as rows stream by. The only keyed strategy that keeps the probe side's order.
    BROADCAST_HASH,
    /// Both sides are partitioned by key first, so that each part of the table stays in cache while it is probed.
    PARTITIONED_HASH,
    /// Both sides are sorted by key, unless they already are, and merged.
    SORT_MERGE,
    /// No keys: every pair is tried. Without a condition, that is a Cartesian product.
    NESTED_LOOP;

    /// Whether the probe side's rows are kept and reordered before they probe.
    public boolean keepsProbeSide() {
        return this == PARTITIONED_HASH || this == SORT_MERGE;
    }
}
