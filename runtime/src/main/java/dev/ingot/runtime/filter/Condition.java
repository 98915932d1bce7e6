package dev.ingot.runtime.filter;

/// A [ScanFilter] made ready to run.
interface Condition {
    /// Drops the rows that fail.
    void apply(BatchColumns batch, Survivors survivors, Workspace workspace);

    /// Whether it would drop no row for now, so that there is nothing to run or to measure.
    default boolean isIdle() {
        return false;
    }

    /// The same condition for another thread, sharing whatever can be shared.
    default Condition forThread() {
        return this;
    }
}
