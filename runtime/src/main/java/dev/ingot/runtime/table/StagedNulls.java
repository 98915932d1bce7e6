package dev.ingot.runtime.table;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Validity;

/// The validity of a row group that is being staged. It takes no memory until there is a NULL.
final class StagedNulls {
    private static final long BYTES = Bitmaps.bytesFor(RowGroupScan.MOST_MORSEL_ROWS);

    private final StagingBuffer bitmap;
    private boolean any;

    StagedNulls(Allocator allocator) {
        bitmap = new StagingBuffer(allocator);
    }

    /// Notes the NULLs of `count` rows that are staged from row `at` on, and says whether there are some.
    boolean append(ColumnVector vector, int count, int at) {
        if (Validity.count(vector.validity(), count) == count) {
            return false;
        }
        if (!any) {
            Memory.fill(bitmap.reserve(BYTES), BYTES, (byte) -1);
            any = true;
        }
        Validity.markNulls(vector.validity(), count, bitmap.address(), at);
        return true;
    }

    /// Stores the bitmap and returns its address, or 0 if no row is NULL.
    long seal(int rows, Slab slab) {
        long stored = any ? slab.copyOf(bitmap.address(), Bitmaps.bytesFor(rows)) : 0;
        any = false;
        return stored;
    }
}
