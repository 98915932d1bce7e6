package dev.ingot.runtime.row;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.Integers;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/// Where an integer key lies in each row.
public record IntegerField(int offset, int bytes) {
    public static final IntegerField WORD = new IntegerField(0, RowBytes.KEY_WORD);

    public long read(long row) {
        return Integers.get(row + offset, bytes, 0);
    }

    /// The least and the greatest key. With no rows, any range would do, and this one holds only 0.
    public Range range(List<RowPage> pages, QueryResources resources) {
        AtomicLong least = new AtomicLong(Long.MAX_VALUE);
        AtomicLong greatest = new AtomicLong(Long.MIN_VALUE);
        RowPage.forEach(pages, resources, page -> {
            long min = Long.MAX_VALUE;
            long max = Long.MIN_VALUE;
            int stride = page.stride();
            for (long row = page.address(), end = page.end(); row < end; row += stride) {
                long key = read(row);
                min = Math.min(min, key);
                max = Math.max(max, key);
            }
            least.accumulateAndGet(min, Math::min);
            greatest.accumulateAndGet(max, Math::max);
        });
        return least.get() > greatest.get() ? new Range(0, 0) : new Range(least.get(), greatest.get());
    }
}
