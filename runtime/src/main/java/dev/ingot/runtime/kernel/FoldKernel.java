package dev.ingot.runtime.kernel;

import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Selections;
import dev.ingot.runtime.vector.Validity;

/// Counts, sums and extremes of the selected rows of one vector of integers. NULLs are left out.
public final class FoldKernel {
    /// With fewer rows selected than one in this many, testing whole vectors is the slower way.
    private static final int SPARSE = 8;

    /// So many words of bytes can be added in pairs before a 16-bit lane overflows.
    private static final int WORDS_OF_BYTES = 128;

    private FoldKernel() {}

    public static long count(long validity, long selection, int count) {
        if (validity == 0 || Selections.isDense(selection, count)) {
            return Validity.count(validity, count);
        }
        long present = 0;
        for (int i = 0; i < count; i++) {
            present -= presence(validity, Selections.get(selection, i));
        }
        return present;
    }

    /// Wraps around on overflow.
    public static long sum(long values, int width, long validity, long selection, int count) {
        if (Selections.isDense(selection, count)) {
            return sumOfSlots(values, width, count) - sumOfNullSlots(values, width, validity, count);
        }
        long sum = 0;
        for (int i = 0; i < count; i++) {
            int row = Selections.get(selection, i);
            sum += Integers.get(values, width, row) & presence(validity, row);
        }
        return sum;
    }

    /// The least or the greatest of the rows and `best`.
    ///
    /// @param mask scratch space, with a bit for each row of the vector
    public static long extreme(
            long values, int width, long validity, long selection, int count, boolean least, long best, long mask) {
        if (count == 0 || best == (least ? Long.MIN_VALUE : Long.MAX_VALUE)) {
            return best;
        }
        // After the first batches hardly any has a better value, even among the rows that do not count.
        int rows = Selections.get(selection, count - 1) + 1;
        if (count >= rows / SPARSE) {
            Range better = least ? new Range(Long.MIN_VALUE, best - 1) : new Range(best + 1, Long.MAX_VALUE);
            RangeKernel.integers(values, width, rows, better, mask);
            if (Masks.count(mask, rows) == 0 || (validity != 0 && onlyAtNulls(mask, validity, rows))) {
                return best;
            }
        }
        long flip = least ? -1 : 0;
        long greatest = best ^ flip;
        for (int i = 0; i < count; i++) {
            int row = Selections.get(selection, i);
            long value = Integers.get(values, width, row) ^ flip;
            if (value > greatest && presence(validity, row) != 0) {
                greatest = value;
            }
        }
        return greatest ^ flip;
    }

    /// All ones for a row that is not NULL, and otherwise 0.
    private static long presence(long validity, int row) {
        return validity == 0 ? -1 : -(Memory.getByte(validity + (row >>> 3)) >> (row & 7) & 1);
    }

    private static boolean onlyAtNulls(long mask, long validity, int rows) {
        long present = 0;
        for (int first = 0; first < rows; first += Long.SIZE) {
            present |= Masks.word(mask, first) & ~Validity.nulls(validity, rows, first);
        }
        return present == 0;
    }

    private static long sumOfNullSlots(long values, int width, long validity, int rows) {
        long sum = 0;
        for (int first = 0; validity != 0 && first < rows; first += Long.SIZE) {
            for (long nulls = Validity.nulls(validity, rows, first); nulls != 0; nulls &= nulls - 1) {
                sum += Integers.get(values, width, first + Long.numberOfTrailingZeros(nulls));
            }
        }
        return sum;
    }

    private static long sumOfSlots(long values, int width, int rows) {
        int words = rows * width / Long.BYTES;
        long sum = 0;
        if (width == Long.BYTES) {
            for (int word = 0; word < words; word++) {
                sum += Memory.getLong(values + 8L * word);
            }
            return sum;
        }
        int run = width == Byte.BYTES ? WORDS_OF_BYTES : words;
        for (int word = 0; word < words; word += run) {
            sum += sumOfLanes(values + 8L * word, Math.min(run, words - word), Byte.SIZE * width);
        }
        for (int row = words * Long.BYTES / width; row < rows; row++) {
            sum += Integers.get(values, width, row);
        }
        return sum;
    }

    /// Adds the narrow integers within whole words, which the JIT vectorizes although it would not widen them. Each is
    /// made unsigned by a bias, and neighbours are added in lanes of twice their width.
    private static long sumOfLanes(long values, int words, int bits) {
        long ones = Long.divideUnsigned(-1, (1L << bits) - 1);
        long signs = ones << (bits - 1);
        long even = Long.divideUnsigned(-1, (1L << bits) + 1);
        long lanes = 0;
        for (int word = 0; word < words; word++) {
            long biased = Memory.getLong(values + 8L * word) ^ signs;
            lanes += (biased & even) + (biased >>> bits & even);
        }
        long sum = -(((long) words * (Long.SIZE / bits)) << (bits - 1));
        for (int lane = 0; lane < Long.SIZE; lane += 2 * bits) {
            sum += lanes >>> lane & -1L >>> -(2 * bits);
        }
        return sum;
    }
}
