package dev.ingot.formats.parquet;

import dev.ingot.formats.file.OutputBuffer;
import dev.ingot.runtime.memory.Allocator;

/// Off-heap room that is reused and grows as needed. [#SLACK] more bytes than were asked for may be read and written.
final class Buffer {
    static final int SLACK = OutputBuffer.SLACK;

    private final Allocator allocator;
    private long address;
    private long capacity = -1;

    Buffer(Allocator allocator) {
        this.allocator = allocator;
    }

    /// The address of room for `bytes` bytes. What the buffer held is lost.
    long reserve(long bytes) {
        if (bytes > capacity) {
            if (address != 0) {
                allocator.free(address);
                address = 0;
                capacity = -1;
            }
            // Pages of one column differ a little in size.
            long grown = bytes + bytes / 16;
            address = allocator.allocate(grown + SLACK);
            capacity = grown;
        }
        return address;
    }
}
