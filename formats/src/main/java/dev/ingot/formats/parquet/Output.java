package dev.ingot.formats.parquet;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;

/// Off-heap bytes that grow at their end. As in a [Buffer], some more than there are may be read and written.
final class Output {
    private final Allocator allocator;
    private long address;
    private long capacity = -1;
    private long size;

    Output(Allocator allocator) {
        this.allocator = allocator;
    }

    long address() {
        return address;
    }

    long size() {
        return size;
    }

    void clear() {
        size = 0;
    }

    /// The address of room for `bytes` more bytes, which count once [#endAt] is called.
    long room(long bytes) {
        if (size + bytes > capacity) {
            grow(bytes);
        }
        return address + size;
    }

    void endAt(long end) {
        size = end - address;
    }

    /// The address of `bytes` more bytes, for the caller to fill.
    long extend(long bytes) {
        long start = room(bytes);
        size += bytes;
        return start;
    }

    void append(long from, long bytes) {
        if (bytes > 0) {
            Memory.copy(from, extend(bytes), bytes);
        }
    }

    private void grow(long bytes) {
        long grown = Math.max(size + bytes, 2 * capacity);
        address = address == 0
                ? allocator.allocate(grown + Buffer.SLACK)
                : allocator.reallocate(address, grown + Buffer.SLACK);
        capacity = grown;
    }
}
