package dev.ingot.runtime.kernel;

import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;

import dev.ingot.runtime.filter.KeySet;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.Integers;
import jdk.incubator.vector.LongVector;

/// The SIMD twin of [BloomKernel], for whole blocks of 64 rows.
final class VectorBlooms {
    private VectorBlooms() {}

    static void mayContain(long values, int width, int count, KeySet.Bloom keys, long mask, long scratch) {
        long words = scratch + 8L * count;
        fetchWords(values, width, count, keys, scratch, words);
        testWords(scratch, words, count, mask);
    }

    /// So short a loop keeps many cache misses in flight.
    private static void fetchWords(long values, int width, int count, KeySet.Bloom keys, long hashes, long words) {
        long filter = keys.words();
        int wordBits = keys.wordBits();
        for (int row = 0; row < count; row++) {
            long hash = KeySet.Bloom.hash(Integers.get(values, width, row));
            Memory.putLong(hashes + 8L * row, hash);
            Memory.putLong(words + 8L * row, Memory.getLong(KeySet.Bloom.word(filter, wordBits, hash)));
        }
    }

    /// Tests the four bits that [KeySet.Bloom#mask] sets.
    private static void testWords(long hashes, long words, int count, long mask) {
        for (int first = 0; first < count; first += Long.SIZE) {
            LongVector word = LongVector.zero(Vectors.LONGS);
            for (int lane = 0; lane < Long.SIZE; lane += Vectors.LONG_LANES) {
                LongVector hash = Vectors.longs(hashes + 8L * (first + lane));
                LongVector bits = Vectors.longs(words + 8L * (first + lane));
                LongVector all = bits.lanewise(LSHR, hash.lanewise(LSHR, 8))
                        .and(bits.lanewise(LSHR, hash.lanewise(LSHR, 14)))
                        .and(bits.lanewise(LSHR, hash.lanewise(LSHR, 20)))
                        .and(bits.lanewise(LSHR, hash.lanewise(LSHR, 26)));
                word = VectorSigns.shiftIn(word, all.lanewise(LSHL, 63));
            }
            Masks.putWord(mask, first, VectorSigns.join(word));
        }
    }
}
