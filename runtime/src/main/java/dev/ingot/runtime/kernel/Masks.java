package dev.ingot.runtime.kernel;

import dev.ingot.runtime.memory.Memory;

/// Operations on masks: one bit a row, in whole 64-bit words.
public final class Masks {
    private Masks() {}

    public static long bytesFor(long rows) {
        return (rows + Long.SIZE - 1) >>> 6 << 3;
    }

    /// The word for the block of 64 rows that starts at row `first`.
    public static long word(long mask, int first) {
        return Memory.getLong(mask + (first >>> 3));
    }

    public static void putWord(long mask, int first, long word) {
        Memory.putLong(mask + (first >>> 3), word);
    }

    /// How many of `rows` rows lie in the block that starts at row `first`.
    public static int blockRows(int rows, int first) {
        return Math.min(rows - first, Long.SIZE);
    }

    public static void clear(long mask, int rows) {
        for (int first = 0; first < rows; first += Long.SIZE) {
            putWord(mask, first, 0);
        }
    }

    public static void or(long mask, long other, int rows) {
        for (int first = 0; first < rows; first += Long.SIZE) {
            putWord(mask, first, word(mask, first) | word(other, first));
        }
    }

    public static void and(long mask, long other, int rows) {
        for (int first = 0; first < rows; first += Long.SIZE) {
            putWord(mask, first, word(mask, first) & word(other, first));
        }
    }

    public static void not(long mask, int rows) {
        for (int first = 0; first < rows; first += Long.SIZE) {
            putWord(mask, first, ~word(mask, first));
        }
        trim(mask, rows);
    }

    /// Clears the bits past the last row.
    public static void trim(long mask, int rows) {
        int last = Simd.wholeBlocks(rows);
        if (last < rows) {
            putWord(mask, last, word(mask, last) & (1L << rows) - 1);
        }
    }

    public static int count(long mask, int rows) {
        int count = 0;
        for (int first = 0; first < rows; first += Long.SIZE) {
            count += Long.bitCount(word(mask, first));
        }
        return count;
    }

    /// The first row from `from` on whose bit is `set`, or `rows` if there is none.
    public static int next(long mask, int rows, int from, boolean set) {
        for (int row = from; row < rows; row = Simd.wholeBlocks(row) + Long.SIZE) {
            long word = word(mask, Simd.wholeBlocks(row));
            long ahead = (set ? word : ~word) >>> row;
            if (ahead != 0) {
                return Math.min(row + Long.numberOfTrailingZeros(ahead), rows);
            }
        }
        return rows;
    }

    /// 1 if `a` is less than `b` as unsigned numbers, and otherwise 0: the borrow of their difference.
    /// C2 would compile a comparison to a branch if the rows it had profiled happened to be predictable.
    static long below(long a, long b) {
        return ((~a & b) | (~(a ^ b) & (a - b))) >>> 63;
    }
}
