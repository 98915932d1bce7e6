package dev.ingot.planner.plan;

/// The strategy that the query's text asks of a join, and for which side.
public enum JoinHint {
    NONE,
    BROADCAST_LEFT,
    BROADCAST_RIGHT,
    SHUFFLE_HASH_LEFT,
    SHUFFLE_HASH_RIGHT,
    MERGE
}
