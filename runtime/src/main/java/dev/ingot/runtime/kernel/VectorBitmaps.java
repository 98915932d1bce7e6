package dev.ingot.runtime.kernel;

import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.NE;

import dev.ingot.runtime.filter.KeySet;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.Integers;
import jdk.incubator.vector.IntVector;

/// The SIMD twin of [BitmapKernel], for whole blocks of 64 rows. It works on 32-bit keys and 32-bit words of the
/// bitmap.
///
/// Keys that are clustered, as those of a table in key order are, take their words from a register. Other keys have
/// them fetched by a scalar loop between two vector loops. That is as quick as AVX2's gather, which the Vector API
/// offers only for arrays on the heap and NEON does not have.
final class VectorBitmaps {
    private static final Range INTS = new Range(Integer.MIN_VALUE, Integer.MAX_VALUE);
    private static final int WORD_SHIFT = 5;

    /// The keys that share a window, which has 8 bits for each of them.
    private static final int WINDOW_ROWS = 4 * Vectors.INT_LANES;

    private VectorBitmaps() {}

    static boolean suits(int width, Range keys) {
        return keys.size() < Integer.MAX_VALUE && (width == Long.BYTES || INTS.contains(keys));
    }

    static void contains(long values, int width, int count, KeySet.Bitmap keys, long mask, long scratch) {
        int span = (int) keys.range().size() - 1;
        int min = width == Long.BYTES ? 0 : (int) keys.range().min();
        long ints = width == Integer.BYTES ? values : scratch + 4L * count;
        switch (width) {
            case Integer.BYTES -> {}
            case Long.BYTES -> VectorCasts.offsets(values, count, keys.range().min(), span, ints);
            default -> VectorCasts.widen(values, width, count, ints);
        }

        int done = startsClustered(ints) ? clustered(ints, count, min, span, keys.bits(), mask) : 0;
        long rest = ints + 4L * done;
        locateWords(rest, count - done, min, span, scratch);
        fetchWords(keys.bits(), count - done, scratch);
        testWords(rest, count - done, min, span, scratch, mask + (done >>> 3));
    }

    /// Keeps scattered keys out of [#clustered], which they would leave too soon for C2 to find it worth compiling.
    private static boolean startsClustered(long keys) {
        long spread = (long) Memory.getInt(keys + 4L * (WINDOW_ROWS - 1)) - Memory.getInt(keys);
        return spread >= 0 && spread < Simd.BITS;
    }

    /// Looks each few vectors of keys up in a window: one vector of the bitmap, which starts at the first key's byte.
    /// Stops at the first block in which a key lies outside its window, and returns the rows before that block.
    private static int clustered(long keys, int count, int min, int span, long bits, long mask) {
        int lastStart = (int) Masks.bytesFor(span + 1L) - Vectors.SIZE;
        if (lastStart < 0) {
            return 0;
        }
        for (int first = 0; first < count; first += WINDOW_ROWS) {
            long address = keys + 4L * first;
            int start = Math.min(Math.max((Memory.getInt(address) - min) >> 3, 0), lastStart);
            IntVector window = Vectors.ints(bits + start);
            IntVector reached = IntVector.zero(Vectors.INTS);
            long word = 0;
            for (int lane = 0; lane < WINDOW_ROWS; lane += Vectors.INT_LANES) {
                IntVector offsets = Vectors.ints(address + 4L * lane).sub(min + (start << 3));
                IntVector words = offsets.lanewise(LSHR, WORD_SHIFT).selectFrom(window);
                word |= words.lanewise(LSHL, offsets.not()).lt(0).toLong() << lane;
                reached = reached.or(offsets);
            }
            if (reached.and(-Simd.BITS).compare(NE, 0).anyTrue()) {
                return Simd.wholeBlocks(first);
            }
            Integers.put(mask, WINDOW_ROWS / Byte.SIZE, first / WINDOW_ROWS, word);
        }
        return count;
    }

    private static void locateWords(long keys, int count, int min, int span, long indexes) {
        for (int row = 0; row < count; row += Vectors.INT_LANES) {
            Vectors.put(
                    indexes + 4L * row,
                    Vectors.ints(keys + 4L * row).sub(min).max(0).min(span).lanewise(LSHR, WORD_SHIFT));
        }
    }

    /// Replaces each index with the word it names.
    private static void fetchWords(long bits, int count, long indexes) {
        for (int row = 0; row < count; row++) {
            long slot = indexes + 4L * row;
            Memory.putInt(slot, Memory.getInt(bits + 4L * Memory.getInt(slot)));
        }
    }

    /// Shifts each key's bit into the sign. An offset outside the range clears that: it, or the span less it, is
    /// negative.
    private static void testWords(long keys, int count, int min, int span, long words, long mask) {
        for (int first = 0; first < count; first += Long.SIZE) {
            long word = 0;
            for (int lane = 0; lane < Long.SIZE; lane += Vectors.INT_LANES) {
                IntVector offsets = Vectors.ints(keys + 4L * (first + lane)).sub(min);
                IntVector flipped = offsets.not();
                IntVector bits = Vectors.ints(words + 4L * (first + lane)).lanewise(LSHL, flipped);
                word |= bits.and(flipped).and(offsets.sub(span + 1)).lt(0).toLong() << lane;
            }
            Masks.putWord(mask, first, word);
        }
    }
}
