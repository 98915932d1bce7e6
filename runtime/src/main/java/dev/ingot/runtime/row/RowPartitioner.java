package dev.ingot.runtime.row;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.kernel.Hashing;
import dev.ingot.runtime.memory.Memory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongToIntFunction;

/// Regroups rows by their key words, in parallel, so that each group can be worked on in cache by one thread.
public final class RowPartitioner {
    private static final int PARTITION_ROWS = 1 << 14;
    private static final int MAX_PARTITION_BITS = 10;
    private static final int SHARES_PER_THREAD = 4;

    private RowPartitioner() {}

    /// How many bits should choose among the partitions of `rows` rows.
    public static int bitsFor(long rows) {
        return Math.min(Long.SIZE - Long.numberOfLeadingZeros(rows / (2 * PARTITION_ROWS)), MAX_PARTITION_BITS);
    }

    /// The partition, out of `1 << bits`, for a hash: its highest bits.
    public static int ofHash(long hash, int bits) {
        return (int) (hash >>> 1 >>> (Long.SIZE - 1 - bits));
    }

    public static List<RowPage> byHash(List<RowPage> pages, int stride, int bits, QueryResources resources) {
        return scatter(pages, stride, 1 << bits, word -> ofHash(Hashing.mix(word), bits), resources);
    }

    /// A copy of the rows with one page for each partition, all in one block.
    public static List<RowPage> scatter(
            List<RowPage> pages, int stride, int partitions, LongToIntFunction partitionOf, QueryResources resources) {
        long rows = RowPage.countRows(pages);
        List<List<RowPage>> shares = RowPage.shares(
                pages, Math.max(RowPage.SLICE_ROWS, Math.ceilDiv(rows, SHARES_PER_THREAD * resources.threads())));
        long[][] cursors = new long[shares.size()][partitions];
        resources.forEach(
                shares.size(), share -> shares.get(share).forEach(page -> count(page, partitionOf, cursors[share])));

        List<RowPage> scattered = new ArrayList<>();
        long next = resources.allocator().allocate(rows * stride);
        for (int partition = 0; partition < partitions; partition++) {
            long start = next;
            for (long[] cursor : cursors) {
                long count = cursor[partition];
                cursor[partition] = next;
                next += count * stride;
            }
            scattered.add(new RowPage(start, (next - start) / stride, stride));
        }
        resources.forEach(
                shares.size(), share -> shares.get(share).forEach(page -> move(page, partitionOf, cursors[share])));
        return scattered;
    }

    private static void count(RowPage page, LongToIntFunction partitionOf, long[] counts) {
        int stride = page.stride();
        for (long row = page.address(), end = page.end(); row < end; row += stride) {
            counts[partitionOf.applyAsInt(Memory.getLong(row))]++;
        }
    }

    private static void move(RowPage page, LongToIntFunction partitionOf, long[] cursors) {
        int stride = page.stride();
        for (long row = page.address(), end = page.end(); row < end; row += stride) {
            int partition = partitionOf.applyAsInt(Memory.getLong(row));
            RowBytes.copy(row, cursors[partition], stride);
            cursors[partition] += stride;
        }
    }
}
