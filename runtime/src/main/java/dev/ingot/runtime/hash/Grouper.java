package dev.ingot.runtime.hash;

/// Finds each row's group, for one thread of an aggregation. A group is a row: its key word, then a payload that
/// starts out as zeros and that generated code updates.
public sealed interface Grouper permits HashGrouper, RunGrouper {
    /// Writes, for each of `count` adjacent words, the address of its group, which is created if it is new.
    void locate(long words, int count, long groups);
}
