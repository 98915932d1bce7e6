package dev.ingot.runtime.memory;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;

/// How many bytes something may hold. A host that has a memory manager of its own implements this. Thread-safe.
public interface MemoryBudget {
    /// Takes `bytes` from the budget, unless more than `share` of the limit would then be reserved. A share below 1
    /// comes from someone who can use the disk instead.
    boolean tryReserve(long bytes, double share);

    void release(long bytes);

    long reserved();

    /// The most that may be reserved, by which buffers are sized.
    long limit();

    /// Whether [#tryReserve] would now succeed.
    default boolean hasRoomFor(long bytes, double share) {
        return bytes <= limit() * share - reserved();
    }

    /// Takes `bytes` from the budget, or fails with SQLSTATE 53200.
    default void reserve(long bytes) {
        if (!tryReserve(bytes, 1)) {
            throw refusal(bytes);
        }
    }

    default QueryException refusal(long bytes) {
        return new QueryException(
                        SqlState.OUT_OF_MEMORY,
                        "cannot allocate " + bytes + " bytes: " + reserved() + " of the limit of " + limit()
                                + " are in use")
                .withHint("raise memory_limit");
    }
}
