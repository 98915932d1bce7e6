package dev.ingot.runtime.kernel;

import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.Integers;

/// Tests whether numbers lie between two bounds, both included.
public final class RangeKernel {
    private RangeKernel() {}

    /// For integers of 1, 2, 4 or 8 bytes. The bounds need not fit that width.
    public static void integers(long values, int width, int count, Range range, long mask) {
        long greatest = Long.MAX_VALUE >> (Long.SIZE - Byte.SIZE * width);
        long min = Math.max(range.min(), ~greatest);
        long max = Math.min(range.max(), greatest);
        if (min > max) {
            Masks.clear(mask, count);
            return;
        }
        int done = Simd.ENABLED ? Simd.wholeBlocks(count) : 0;
        if (done > 0) {
            VectorRanges.integers(values, width, done, min, max, mask);
        }
        portableIntegers(values, width, done, count, min, max, mask);
    }

    /// NaN lies in no range.
    public static void floats(long values, int count, float min, float max, long mask) {
        int done = Simd.ENABLED ? Simd.wholeBlocks(count) : 0;
        if (done > 0) {
            VectorRanges.floats(values, done, min, max, mask);
        }
        portableFloating(values, Float.BYTES, done, count, min, max, mask);
    }

    /// NaN lies in no range.
    public static void doubles(long values, int count, double min, double max, long mask) {
        int done = Simd.ENABLED && min <= max ? Simd.wholeBlocks(count) : 0;
        if (done > 0) {
            VectorRanges.doubles(values, done, ordinal(min), ordinal(max) - ordinal(min), mask);
        }
        portableFloating(values, Double.BYTES, done, count, min, max, mask);
    }

    static void portableIntegers(long values, int width, int from, int to, long min, long max, long mask) {
        long span = max - min;
        for (int first = from; first < to; first += Long.SIZE) {
            long word = 0;
            for (int row = first + Masks.blockRows(to, first) - 1; row >= first; row--) {
                word = word << 1 | (Masks.below(span, Integers.get(values, width, row) - min) ^ 1);
            }
            Masks.putWord(mask, first, word);
        }
    }

    static void portableFloating(long values, int width, int from, int to, double min, double max, long mask) {
        long least = ordinal(min);
        long span = ordinal(max) - least;
        long possible = min <= max ? -1 : 0;
        for (int first = from; first < to; first += Long.SIZE) {
            long word = 0;
            for (int row = first + Masks.blockRows(to, first) - 1; row >= first; row--) {
                double value =
                        width == Float.BYTES ? Memory.getFloat(values + 4L * row) : Memory.getDouble(values + 8L * row);
                word = word << 1 | (Masks.below(span, ordinal(value) - least) ^ 1);
            }
            Masks.putWord(mask, first, word & possible);
        }
    }

    /// An integer that orders as the number does, with the two zeros equal and every NaN beyond an infinity.
    static long ordinal(double value) {
        long bits = Double.doubleToRawLongBits(value);
        long sign = bits >> 63;
        return ((bits & Long.MAX_VALUE) ^ sign) - sign;
    }
}
