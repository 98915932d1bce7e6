package dev.ingot.runtime.table;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Integers;
import java.util.Comparator;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import org.agrona.BitUtil;

/// Carves a table's vectors out of blocks that grow with the table, so that a large one lies in huge pages and a
/// small one wastes little. Small vectors fill the gaps that large ones leave. Thread-safe.
final class Slab {
    private static final long CACHE_LINE = 64;
    private static final long HUGE_PAGE = 2 << 20;
    private static final long LARGEST_BLOCK = 32 << 20;

    private record Gap(long bytes, long address) {}

    private final Allocator allocator;
    private final TreeSet<Gap> gaps =
            new TreeSet<>(Comparator.comparingLong(Gap::bytes).thenComparingLong(Gap::address));

    /// The bytes in use in each block, by its address.
    private final TreeMap<Long, Long> used = new TreeMap<>();

    private long total;

    Slab(Allocator allocator) {
        this.allocator = allocator;
    }

    synchronized long allocate(long bytes) {
        long size = sizeOf(bytes);
        Gap gap = gaps.ceiling(new Gap(size, 0));
        if (gap == null) {
            long block = blockFor(size);
            gap = new Gap(block, allocator.allocate(block));
            used.put(gap.address(), 0L);
        }
        gaps.remove(gap);
        if (gap.bytes() > size) {
            gaps.add(new Gap(gap.bytes() - size, gap.address() + size));
        }
        used.merge(blockOf(gap.address()), size, Long::sum);
        total += size;
        return gap.address();
    }

    private long blockFor(long size) {
        long usual = Math.clamp(total / 32, HUGE_PAGE, LARGEST_BLOCK);
        long wanted = Math.min(total / 2, Math.max(usual, 4 * size));
        return Math.max(size, Long.highestOneBit(wanted));
    }

    /// Takes back the values of a vector that has been written again in another encoding.
    synchronized void discard(ColumnVector vector, int rows) {
        long size = sizeOf((long) rows * vector.encoding().width());
        long block = blockOf(vector.values());
        gaps.add(new Gap(size, vector.values()));
        total -= size;
        if (used.merge(block, -size, Long::sum) == 0) {
            gaps.removeIf(gap -> blockOf(gap.address()) == block);
            used.remove(block);
            allocator.free(block);
        }
    }

    private long blockOf(long address) {
        return Objects.requireNonNull(used.floorKey(address));
    }

    private static long sizeOf(long bytes) {
        return BitUtil.align(Math.max(bytes, 1), CACHE_LINE);
    }

    long copyOf(long address, long bytes) {
        long copy = allocate(bytes);
        Memory.copy(address, copy, bytes);
        return copy;
    }

    /// Writes integers of `width` bytes in another encoding, which holds those that are not NULL.
    ColumnVector storeIntegers(long values, int width, int rows, Encoding encoding, long validity) {
        int storedWidth = encoding.width();
        long stored = allocate((long) rows * storedWidth);
        Integers.convert(values, width, rows, stored, storedWidth);
        return new ColumnVector(encoding, stored, validity);
    }
}
