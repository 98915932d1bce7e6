package dev.ingot.runtime.filter;

import dev.ingot.runtime.type.Range;

/// A summary of a join's keys, which holds all of them and perhaps more.
public sealed interface KeySet {
    Range range();

    /// Only the least and the greatest key are known.
    record Bounds(Range range) implements KeySet {}

    /// Exactly the keys: bit `key - range.min()` of the 64-bit words at `bits`, which cover the whole range.
    record Bitmap(Range range, long bits) implements KeySet {}

    /// A Bloom filter of `1 << wordBits` 64-bit words, in which each key sets four bits of one word.
    record Bloom(Range range, long words, int wordBits) implements KeySet {
        /// A shift by half a word would cancel a key whose halves are equal, and leave the [#mask] nothing to go by.
        public static long hash(long key) {
            return (key ^ key >>> 29) * 0x9E3779B97F4A7C15L;
        }

        /// The address of the word for a hash. `wordBits` is at least 1.
        public static long word(long words, int wordBits, long hash) {
            return words + (hash >>> -wordBits << 3);
        }

        public static long mask(long hash) {
            return 1L << (hash >>> 8) | 1L << (hash >>> 14) | 1L << (hash >>> 20) | 1L << (hash >>> 26);
        }
    }
}
