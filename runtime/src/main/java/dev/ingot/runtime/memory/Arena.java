package dev.ingot.runtime.memory;

import org.agrona.collections.LongArrayList;

/// Hands out small pieces of memory that are all freed together. For one thread at a time.
public final class Arena implements AutoCloseable {
    private static final long FIRST_CHUNK = 4 << 10;
    private static final long LARGEST_CHUNK = Pages.HUGE;

    private final Allocator allocator;
    private final LongArrayList fullChunks = new LongArrayList();
    private long chunk;
    private long next;
    private long end;

    public Arena(Allocator allocator) {
        this.allocator = allocator;
    }

    public Allocator allocator() {
        return allocator;
    }

    /// The address of `bytes` bytes, with no alignment. Pieces whose sizes are all multiples of 8 stay aligned to 8.
    public long allocate(long bytes) {
        if (bytes >= end - next) {
            grow(bytes);
        }
        long address = next;
        next += bytes;
        return address;
    }

    /// Takes back the unused end of a piece, if that piece is the latest.
    public void takeBack(long from, long to) {
        if (to == next && from >= chunk) {
            next = from;
        }
    }

    public long copyOf(long address, int length) {
        long copy = allocate(length);
        Memory.copy(address, copy, length);
        return copy;
    }

    public long copyOf(byte[] bytes) {
        long copy = allocate(bytes.length);
        Memory.putBytes(copy, bytes, 0, bytes.length);
        return copy;
    }

    /// Forgets every piece, and keeps the latest chunk to serve the next ones.
    public void reset() {
        while (!fullChunks.isEmpty()) {
            allocator.free(fullChunks.popLong());
        }
        next = chunk;
    }

    @Override
    public void close() {
        reset();
        if (chunk != 0) {
            allocator.free(chunk);
        }
        chunk = 0;
        next = 0;
        end = 0;
    }

    private void grow(long bytes) {
        long size = Math.max(bytes, Math.clamp(4 * (end - chunk), FIRST_CHUNK, LARGEST_CHUNK));
        long fresh = allocator.allocate(size);
        if (chunk != 0) {
            fullChunks.addLong(chunk);
        }
        chunk = fresh;
        next = fresh;
        end = fresh + size;
    }
}
