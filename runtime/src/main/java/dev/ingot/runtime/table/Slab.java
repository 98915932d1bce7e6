package dev.ingot.runtime.table;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import org.agrona.BitUtil;

/// Carves a column's vectors out of blocks that grow with the column, so that a large one lies in huge pages and a
/// small one wastes little. Thread-safe.
final class Slab implements AutoCloseable {
    private static final int CACHE_LINE = 64;
    private static final long HUGE_PAGE = 2 << 20;
    private static final long LARGEST_BLOCK = 32 << 20;

    private final Allocator allocator;
    private long total;
    private long next;
    private long end;

    Slab(Allocator parent) {
        allocator = parent.child();
    }

    synchronized long allocate(long bytes) {
        long size = BitUtil.align(Math.max(bytes, 1), (long) CACHE_LINE);
        if (size > end - next) {
            long wanted = total < HUGE_PAGE / 4 ? total : Math.clamp(total / 8, HUGE_PAGE, LARGEST_BLOCK);
            long block = Math.max(size, Long.highestOneBit(wanted));
            next = allocator.allocate(block);
            end = next + block;
        }
        total += size;
        next += size;
        return next - size;
    }

    long copyOf(long address, long bytes) {
        long copy = allocate(bytes);
        Memory.copy(address, copy, bytes);
        return copy;
    }

    @Override
    public void close() {
        allocator.close();
    }
}
