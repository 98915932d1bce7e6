package dev.ingot.runtime.memory;

/// How many bytes something may hold. A host that has a memory manager of its own implements this.
public interface MemoryBudget {
    /// Takes `bytes` from the budget, first asking those who can spill, or fails with SQLSTATE 53200.
    void reserve(long bytes);

    void release(long bytes);

    long reserved();

    /// The most that may be reserved, by which buffers are sized.
    long limit();

    /// Has `spillable` asked for memory before a reservation fails, until the returned action runs.
    Runnable onPressure(Spillable spillable);

    /// Something that can give memory back.
    interface Spillable {
        /// Releases about `bytes` bytes, if it can. Any thread may call this.
        void spill(long bytes);
    }
}
