package dev.ingot.formats.file;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/// Bytes on their way to a file, off the heap. For one thread at a time.
public final class OutputBuffer extends OutputStream {
    private static final int FIRST_CAPACITY = 1 << 16;

    private final Allocator allocator;
    private long start;
    private long next;
    private long end;

    public OutputBuffer(Allocator allocator) {
        this.allocator = allocator;
        start = allocator.allocate(FIRST_CAPACITY);
        next = start;
        end = start + FIRST_CAPACITY;
    }

    public long address() {
        return start;
    }

    public long size() {
        return next - start;
    }

    /// Where the next `bytes` bytes may be put. They count once [#advanceTo] has passed them.
    public long reserve(long bytes) {
        if (bytes > end - next) {
            grow(bytes);
        }
        return next;
    }

    public void advanceTo(long address) {
        next = address;
    }

    public void clear() {
        next = start;
    }

    public void write(long address, long bytes) {
        Memory.copy(address, reserve(bytes), bytes);
        next += bytes;
    }

    @Override
    public void write(int value) {
        Memory.putByte(reserve(1), (byte) value);
        next++;
    }

    @Override
    public void write(byte[] bytes) {
        write(bytes, 0, bytes.length);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        Memory.putBytes(reserve(length), bytes, offset, length);
        next += length;
    }

    /// The bytes from `offset` on, or as many as one buffer can show.
    public ByteBuffer view(long offset) {
        return Memory.segment(start + offset, Math.min(size() - offset, 1 << 30))
                .asByteBuffer();
    }

    private void grow(long bytes) {
        long size = size();
        long capacity = Math.max(size + bytes, 2 * (end - start));
        start = allocator.reallocate(start, capacity);
        next = start + size;
        end = start + capacity;
    }
}
