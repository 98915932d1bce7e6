package dev.ingot.runtime.memory;

import dev.ingot.runtime.exec.Cancellation;
import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;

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
        return append(bytes, done -> buffer(address + done, bytes - done));
    }

    public long append(ByteBuffer bytes) {
        return append(bytes.remaining(), _ -> bytes);
    }

    /// @param rest gives the next bytes, after so many have been written
    private long append(long bytes, LongFunction<ByteBuffer> rest) {
        try {
            long start = extend(bytes);
            for (long done = 0; done < bytes; ) {
                Cancellation.poll();
                done += channel.write(rest.apply(done), start + done);
            }
            return start;
        } catch (IOException failure) {
            throw space.failure(failure);
        }
    }

    public void read(long position, long address, long bytes) {
        for (long done = 0; done < bytes; done += LARGEST_TRANSFER) {
            read(position + done, buffer(address + done, bytes - done));
        }
    }

    public void read(long position, ByteBuffer target) {
        try {
            for (long next = position; target.hasRemaining(); ) {
                int count = channel.read(target, next);
                if (count < 0) {
                    throw new EOFException("a spill file was truncated");
                }
                next += count;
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
        long start = append(bytes, done -> ZEROS.slice(0, (int) Math.min(ZEROS.capacity(), bytes - done)));
        try {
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
