package dev.ingot.runtime.filter;

/// A [ScanFilter] made ready to run.
interface Condition {
    /// Drops the rows that fail.
    void apply(BatchColumns batch, Survivors survivors, Workspace workspace);

    /// The same condition for another thread, sharing whatever can be shared.
    default Condition forThread() {
        return this;
    }
}
