package dev.ingot.formats.file;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.zip.GZIPOutputStream;

/// Bytes on their way to a file, off the heap. [#SLACK] more bytes than there are may be read and written, so that
/// encoders can move whole words. For one thread at a time.
public final class OutputBuffer extends OutputStream {
    public static final int SLACK = 128;

    private static final int GZIP_STEP = 1 << 16;

    private final Allocator allocator;
    private long start;
    private long next;
    private long end;

    public OutputBuffer(Allocator allocator) {
        this.allocator = allocator;
        start = allocator.allocate(SLACK);
        next = start;
        end = start;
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

    /// The address of `bytes` more bytes, for the caller to fill.
    public long extend(long bytes) {
        long address = reserve(bytes);
        next = address + bytes;
        return address;
    }

    public void clear() {
        next = start;
    }

    public void write(long address, long bytes) {
        Memory.copy(address, extend(bytes), bytes);
    }

    @Override
    public void write(int value) {
        Memory.putByte(extend(1), (byte) value);
    }

    @Override
    public void write(byte[] bytes) {
        write(bytes, 0, bytes.length);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        Memory.putBytes(extend(length), bytes, offset, length);
    }

    /// Adds the bytes as one member of a gzip stream.
    public void writeGzipped(long address, long bytes) {
        byte[] step = new byte[GZIP_STEP];
        try (GZIPOutputStream gzip = new GZIPOutputStream(this, GZIP_STEP)) {
            for (long done = 0; done < bytes; done += GZIP_STEP) {
                int size = (int) Math.min(GZIP_STEP, bytes - done);
                Memory.getBytes(address + done, step, 0, size);
                gzip.write(step, 0, size);
            }
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    /// The bytes from `offset` on, or as many as one buffer can show.
    public ByteBuffer view(long offset) {
        return Memory.segment(start + offset, Math.min(size() - offset, 1 << 30))
                .asByteBuffer();
    }

    private void grow(long bytes) {
        long size = size();
        long capacity = Math.max(size + bytes, 2 * (end - start));
        start = allocator.reallocate(start, capacity + SLACK);
        next = start + size;
        end = start + capacity;
    }
}
