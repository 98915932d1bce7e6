package dev.ingot.runtime.row;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Range;
import java.util.List;

/// Sorts rows by their key words, for a merge join: ranges of words are split off, then radix-sorted in parallel.
public final class RowSorter {
    private static final int DIGIT_BITS = 8;
    private static final int DIGITS = 1 << DIGIT_BITS;

    private RowSorter() {}

    /// A sorted copy of the rows.
    public static RowPage sort(List<RowPage> pages, int stride, QueryResources resources) {
        long rows = RowPage.countRows(pages);
        Range range = IntegerField.WORD.range(pages, resources);
        long min = range.min();
        int spanBits = Long.SIZE - Long.numberOfLeadingZeros(range.max() - min);
        int partitionBits = Math.min(Math.max(RowPartitioner.bitsFor(rows), 1), spanBits);
        int shift = spanBits - partitionBits;
        List<RowPage> partitions = RowPartitioner.scatter(
                pages, stride, 1 << partitionBits, word -> (int) ((word - min) >>> shift), resources);
        resources.forEach(
                partitions.size(),
                partition -> sortLowBits(partitions.get(partition), min, shift, resources.allocator()));
        return new RowPage(partitions.getFirst().address(), rows, stride);
    }

    private static void sortLowBits(RowPage page, long min, int bits, Allocator allocator) {
        if (isSorted(page)) {
            return;
        }
        int stride = page.stride();
        long bytes = page.rows() * stride;
        long spare = allocator.allocate(bytes);
        long from = page.address();
        long to = spare;
        for (int shift = 0; shift < bits; shift += DIGIT_BITS) {
            long[] cursors = new long[DIGITS + 1];
            cursors[0] = to;
            for (long row = from; row < from + bytes; row += stride) {
                cursors[digit(row, min, shift) + 1] += stride;
            }
            for (int digit = 1; digit < DIGITS; digit++) {
                cursors[digit] += cursors[digit - 1];
            }
            for (long row = from; row < from + bytes; row += stride) {
                int digit = digit(row, min, shift);
                RowBytes.copy(row, cursors[digit], stride);
                cursors[digit] += stride;
            }
            long emptied = from;
            from = to;
            to = emptied;
        }
        if (from == spare) {
            Memory.copy(spare, page.address(), bytes);
        }
        allocator.free(spare);
    }

    private static int digit(long row, long min, int shift) {
        return (int) ((Memory.getLong(row) - min) >>> shift) & (DIGITS - 1);
    }

    private static boolean isSorted(RowPage page) {
        for (long row = page.address() + page.stride(); row < page.end(); row += page.stride()) {
            if (Memory.getLong(row) < Memory.getLong(row - page.stride())) {
                return false;
            }
        }
        return true;
    }
}
