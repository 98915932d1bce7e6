package dev.ingot.runtime.memory;

import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.util.function.LongConsumer;

/// A temporary file that grows at its end, from [Allocator#newSpillFile()]. Thread-safe.
public final class SpillFile implements AutoCloseable {
    private static final int LARGEST_TRANSFER = 1 << 30;
    private static final ByteBuffer ZEROS = ByteBuffer.allocateDirect(256 << 10);

    private final SpillSpace space;
    private final FileChannel channel;
    private final LongConsumer written;
    private long size;
    private boolean closed;

    SpillFile(SpillSpace space, FileChannel channel, LongConsumer written) {
        this.space = space;
        this.channel = channel;
        this.written = written;
    }

    /// Writes the bytes at `address`, and returns where they start in the file.
    public long append(long address, long bytes) {
        try {
            long start = extend(bytes);
            for (long done = 0; done < bytes; ) {
                done += channel.write(buffer(address + done, bytes - done), start + done);
            }
            return start;
        } catch (IOException failure) {
            throw space.failure(failure);
        }
    }

    public void read(long position, long address, long bytes) {
        try {
            for (long done = 0; done < bytes; ) {
                int count = channel.read(buffer(address + done, bytes - done), position + done);
                if (count < 0) {
                    throw new EOFException("a spill file was truncated");
                }
                done += count;
            }
        } catch (IOException failure) {
            throw space.failure(failure);
        }
    }

    public synchronized long size() {
        return size;
    }

    /// Appends zeros and maps them until `lifetime` closes. They are really written, so that a full disk is an error
    /// here rather than a signal at some later store.
    MemorySegment map(long bytes, Arena lifetime) {
        try {
            long start = extend(bytes);
            for (long done = 0; done < bytes; ) {
                done += channel.write(ZEROS.slice(0, (int) Math.min(ZEROS.capacity(), bytes - done)), start + done);
            }
            return channel.map(FileChannel.MapMode.READ_WRITE, start, bytes, lifetime);
        } catch (IOException failure) {
            throw space.failure(failure);
        }
    }

    private synchronized long extend(long bytes) throws IOException {
        if (closed) {
            throw new ClosedChannelException();
        }
        space.beginWrite();
        space.reserve(bytes);
        written.accept(bytes);
        size += bytes;
        return size - bytes;
    }

    private static ByteBuffer buffer(long address, long bytes) {
        return Memory.segment(address, Math.min(bytes, LARGEST_TRANSFER)).asByteBuffer();
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        space.forgetFile(size);
        try {
            channel.close();
        } catch (IOException _) {
            // What could not be flushed was not wanted any more.
        }
    }
}
