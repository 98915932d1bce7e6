package dev.ingot.runtime.kernel;

import dev.ingot.runtime.filter.KeySet;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.Integers;

/// Tests integers of 1, 2, 4 or 8 bytes against a bitmap of keys.
public final class BitmapKernel {
    private BitmapKernel() {}

    /// Sets the bits of the values that are among the keys. `scratch` has room for 8 bytes a row.
    public static void contains(long values, int width, int count, KeySet.Bitmap keys, long mask, long scratch) {
        int done = Simd.ENABLED && VectorBitmaps.suits(width, keys.range()) ? Simd.wholeBlocks(count) : 0;
        if (done > 0) {
            VectorBitmaps.contains(values, width, done, keys, mask, scratch);
        }
        portable(values, width, done, count, keys, mask);
    }

    static void portable(long values, int width, int from, int to, KeySet.Bitmap keys, long mask) {
        long min = keys.range().min();
        long span = keys.range().max() - min;
        long bits = keys.bits();
        for (int first = from; first < to; first += Long.SIZE) {
            long word = 0;
            for (int row = first + Masks.blockRows(to, first) - 1; row >= first; row--) {
                long offset = Integers.get(values, width, row) - min;
                // All ones if the key is in range; otherwise zero, which reads the first word and ignores it.
                long inside = ~(offset | (span - offset)) >> 63;
                word = word << 1 | (Memory.getLong(bits + ((offset & inside) >>> 6 << 3)) >>> offset & inside & 1);
            }
            Masks.putWord(mask, first, word);
        }
    }
}
