package dev.ingot.runtime.sort;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.row.IntegerField;
import dev.ingot.runtime.row.RowBytes;
import dev.ingot.runtime.row.RowPage;
import dev.ingot.runtime.row.RowPartitioner;
import dev.ingot.runtime.type.Range;
import java.util.List;

/// Sorts rows by their key words, for a merge join: ranges of words are split off, then radix-sorted in parallel.
public final class RowSorter {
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
        resources.forEach(partitions.size(), partition -> sortInPlace(partitions.get(partition), min, resources));
        return new RowPage(partitions.getFirst().address(), rows, stride);
    }

    private static void sortInPlace(RowPage page, long min, QueryResources resources) {
        if (isSorted(page)) {
            return;
        }
        int stride = page.stride();
        long rows = page.rows();
        long entries = resources.allocator().allocate(rows * (Entries.BYTES + Math.max(Entries.BYTES, stride)));
        long spare = Entries.at(entries, rows);
        for (long entry = entries, row = page.address(); entry < spare; entry += Entries.BYTES, row += stride) {
            Entries.put(entry, Memory.getLong(row) - min, row);
        }
        new WordSorter(resources.cancellation()).sort(entries, spare, spare);
        for (long entry = entries, target = spare; entry < spare; entry += Entries.BYTES, target += stride) {
            RowBytes.copy(Entries.row(entry), target, stride);
        }
        Memory.copy(spare, page.address(), rows * stride);
        resources.allocator().free(entries);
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
