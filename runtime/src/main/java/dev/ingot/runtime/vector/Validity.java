package dev.ingot.runtime.vector;

import dev.ingot.runtime.memory.Memory;

/// Operations on whole validity bitmaps, of which the address 0 means that no row is NULL.
public final class Validity {
    private Validity() {}

    /// How many of the first `rows` rows are not NULL.
    public static int count(long validity, int rows) {
        if (validity == 0) {
            return rows;
        }
        int count = 0;
        for (long row = 0; row < rows; row += Long.SIZE) {
            int bits = (int) Math.min(rows - row, Long.SIZE);
            long word = Memory.getPartialLong(validity + (row >>> 3), (int) Bitmaps.bytesFor(bits));
            count += Long.bitCount(word & (-1L >>> -bits));
        }
        return count;
    }

    /// Clears the bit of each NULL among `rows` rows in `target`, where the first of them has the bit `at`.
    public static void markNulls(long validity, int rows, long target, int at) {
        for (int first = 0; validity != 0 && first < rows; first += Long.SIZE) {
            int bits = Math.min(rows - first, Long.SIZE);
            long word = Memory.getPartialLong(validity + (first >>> 3), (int) Bitmaps.bytesFor(bits));
            for (long nulls = ~word & (-1L >>> -bits); nulls != 0; nulls &= nulls - 1) {
                Bitmaps.clear(target, at + first + Long.numberOfTrailingZeros(nulls));
            }
        }
    }
}
