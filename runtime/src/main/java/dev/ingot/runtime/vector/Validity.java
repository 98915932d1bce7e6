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
        int count = rows;
        for (int first = 0; first < rows; first += Long.SIZE) {
            count -= Long.bitCount(nulls(validity, rows, first));
        }
        return count;
    }

    /// A bit for each NULL among the 64 rows from `first`, a multiple of 8, that lie below `rows`. The bitmap must
    /// exist.
    public static long nulls(long validity, int rows, int first) {
        int bits = Math.min(rows - first, Long.SIZE);
        return ~Memory.getPartialLong(validity + (first >>> 3), (int) Bitmaps.bytesFor(bits)) & (-1L >>> -bits);
    }

    /// Clears the bit of each NULL among `rows` rows in `target`, where the first of them has the bit `at`.
    public static void markNulls(long validity, int rows, long target, int at) {
        for (int first = 0; validity != 0 && first < rows; first += Long.SIZE) {
            for (long nulls = nulls(validity, rows, first); nulls != 0; nulls &= nulls - 1) {
                Bitmaps.clear(target, at + first + Long.numberOfTrailingZeros(nulls));
            }
        }
    }
}
