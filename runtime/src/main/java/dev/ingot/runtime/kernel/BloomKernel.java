package dev.ingot.runtime.kernel;

import dev.ingot.runtime.filter.KeySet;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.Integers;

/// Tests integers of 1, 2, 4 or 8 bytes against a Bloom filter of keys.
public final class BloomKernel {
    private BloomKernel() {}

    /// Sets the bits of the values that may be among the keys. `scratch` has room for 16 bytes a row.
    public static void mayContain(long values, int width, int count, KeySet.Bloom keys, long mask, long scratch) {
        int done = Simd.ENABLED ? Simd.wholeBlocks(count) : 0;
        if (done > 0) {
            VectorBlooms.mayContain(values, width, done, keys, mask, scratch);
        }
        portable(values, width, done, count, keys, mask);
    }

    static void portable(long values, int width, int from, int to, KeySet.Bloom keys, long mask) {
        long words = keys.words();
        int wordBits = keys.wordBits();
        for (int first = from; first < to; first += Long.SIZE) {
            long word = 0;
            for (int row = first + Masks.blockRows(to, first) - 1; row >= first; row--) {
                long hash = KeySet.Bloom.hash(Integers.get(values, width, row));
                long missing = KeySet.Bloom.mask(hash) & ~Memory.getLong(KeySet.Bloom.word(words, wordBits, hash));
                word = word << 1 | Masks.below(missing, 1);
            }
            Masks.putWord(mask, first, word);
        }
    }
}
