package dev.ingot.runtime.kernel;

import dev.ingot.runtime.vector.Integers;

/// Compares two columns of integers of one width: 1, 2, 4 or 8 bytes. Swapping the columns and negating the mask
/// give the other comparisons.
public final class CompareKernel {
    private CompareKernel() {}

    /// Tests `left = right` if `equal`, and otherwise `left < right`.
    public static void compare(long left, long right, int width, int count, boolean equal, long mask) {
        int done = Simd.ENABLED ? Simd.wholeBlocks(count) : 0;
        if (done > 0) {
            VectorComparisons.compare(left, right, width, done, equal, mask);
        }
        portable(left, right, width, done, count, equal, mask);
    }

    static void portable(long left, long right, int width, int from, int to, boolean equal, long mask) {
        for (int first = from; first < to; first += Long.SIZE) {
            long word = 0;
            for (int row = first + Masks.blockRows(to, first) - 1; row >= first; row--) {
                long a = Integers.get(left, width, row);
                long b = Integers.get(right, width, row);
                word = word << 1
                        | (equal ? Masks.below(a ^ b, 1) : Masks.below(a ^ Long.MIN_VALUE, b ^ Long.MIN_VALUE));
            }
            Masks.putWord(mask, first, word);
        }
    }
}
