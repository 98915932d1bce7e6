package dev.ingot.runtime.kernel;

import static jdk.incubator.vector.VectorOperators.XOR;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.ShortVector;

/// The SIMD twin of [CompareKernel], for whole blocks of 64 rows.
final class VectorComparisons {
    private VectorComparisons() {}

    static void compare(long left, long right, int width, int count, boolean equal, long mask) {
        switch (width) {
            case Byte.BYTES -> bytes(left, right, count, equal, mask);
            case Short.BYTES -> shorts(left, right, count, equal, mask);
            case Integer.BYTES -> ints(left, right, count, equal, mask);
            default -> {
                if (equal) {
                    equalLongs(left, right, count, mask);
                } else {
                    lessLongs(left, right, count, mask);
                }
            }
        }
    }

    private static void bytes(long left, long right, int count, boolean equal, long mask) {
        for (int first = 0; first < count; first += Long.SIZE) {
            long word = 0;
            for (int lane = 0; lane < Long.SIZE; lane += Vectors.BYTE_LANES) {
                ByteVector a = Vectors.bytes(left + first + lane);
                ByteVector b = Vectors.bytes(right + first + lane);
                word |= (equal ? a.eq(b).toLong() : a.lt(b).toLong()) << lane;
            }
            Masks.putWord(mask, first, word);
        }
    }

    private static void shorts(long left, long right, int count, boolean equal, long mask) {
        for (int first = 0; first < count; first += Long.SIZE) {
            long word = 0;
            for (int lane = 0; lane < Long.SIZE; lane += Vectors.SHORT_LANES) {
                ShortVector a = Vectors.shorts(left + 2L * (first + lane));
                ShortVector b = Vectors.shorts(right + 2L * (first + lane));
                word |= (equal ? a.eq(b).toLong() : a.lt(b).toLong()) << lane;
            }
            Masks.putWord(mask, first, word);
        }
    }

    private static void ints(long left, long right, int count, boolean equal, long mask) {
        for (int first = 0; first < count; first += Long.SIZE) {
            long word = 0;
            for (int lane = 0; lane < Long.SIZE; lane += Vectors.INT_LANES) {
                IntVector a = Vectors.ints(left + 4L * (first + lane));
                IntVector b = Vectors.ints(right + 4L * (first + lane));
                word |= (equal ? a.eq(b).toLong() : a.lt(b).toLong()) << lane;
            }
            Masks.putWord(mask, first, word);
        }
    }

    private static void equalLongs(long left, long right, int count, long mask) {
        for (int first = 0; first < count; first += Long.SIZE) {
            LongVector word = LongVector.zero(Vectors.LONGS);
            for (int lane = 0; lane < Long.SIZE; lane += Vectors.LONG_LANES) {
                long offset = 8L * (first + lane);
                LongVector difference = Vectors.longs(left + offset).sub(Vectors.longs(right + offset));
                word = VectorSigns.shiftIn(word, difference.or(difference.neg()));
            }
            Masks.putWord(mask, first, ~VectorSigns.join(word));
        }
    }

    /// Where signs differ the negative number is the less; elsewhere the difference cannot overflow.
    private static void lessLongs(long left, long right, int count, long mask) {
        for (int first = 0; first < count; first += Long.SIZE) {
            LongVector word = LongVector.zero(Vectors.LONGS);
            for (int lane = 0; lane < Long.SIZE; lane += Vectors.LONG_LANES) {
                LongVector a = Vectors.longs(left + 8L * (first + lane));
                LongVector b = Vectors.longs(right + 8L * (first + lane));
                word = VectorSigns.shiftIn(word, a.sub(b).bitwiseBlend(a, a.lanewise(XOR, b)));
            }
            Masks.putWord(mask, first, VectorSigns.join(word));
        }
    }
}
