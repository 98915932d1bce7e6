package dev.ingot.runtime.table;

import dev.ingot.runtime.memory.Allocator;

/// Memory that grows as it is filled, and is reused for each row group. For one thread.
final class StagingBuffer {
    private final Allocator allocator;
    private long address;
    private long capacity;

    StagingBuffer(Allocator allocator) {
        this.allocator = allocator;
    }

    /// The buffer's address, once it holds at least `bytes` bytes. What it held is kept.
    long reserve(long bytes) {
        if (bytes > capacity || address == 0) {
            capacity = Math.max(bytes, 2 * capacity);
            address = address == 0 ? allocator.allocate(capacity) : allocator.reallocate(address, capacity);
        }
        return address;
    }

    long address() {
        return address;
    }
}
