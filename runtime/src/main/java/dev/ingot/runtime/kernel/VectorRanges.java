package dev.ingot.runtime.kernel;

import static jdk.incubator.vector.VectorOperators.GE;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LE;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.LongVector;

/// The SIMD twin of [RangeKernel], for whole blocks of 64 rows.
final class VectorRanges {
    private VectorRanges() {}

    /// Shifts the range, with wrap-around, to start at the type's least value. One signed comparison then tests both
    /// ends.
    static void integers(long values, int width, int count, long min, long max, long mask) {
        long shift = (1L << (Byte.SIZE * width - 1)) - min;
        long limit = max + shift;
        switch (width) {
            case Byte.BYTES -> bytes(values, count, (byte) shift, (byte) limit, mask);
            case Short.BYTES -> shorts(values, count, (short) shift, (short) limit, mask);
            case Integer.BYTES -> ints(values, count, (int) shift, (int) limit, mask);
            default -> longs(values, count, min, max - min, mask);
        }
    }

    private static void bytes(long values, int count, byte shift, byte limit, long mask) {
        for (int first = 0; first < count; first += Long.SIZE) {
            long word = 0;
            for (int lane = 0; lane < Long.SIZE; lane += Vectors.BYTE_LANES) {
                word |= Vectors.bytes(values + first + lane)
                                .add(shift)
                                .compare(GT, limit)
                                .toLong()
                        << lane;
            }
            Masks.putWord(mask, first, ~word);
        }
    }

    private static void shorts(long values, int count, short shift, short limit, long mask) {
        for (int first = 0; first < count; first += Long.SIZE) {
            long word = 0;
            for (int lane = 0; lane < Long.SIZE; lane += Vectors.SHORT_LANES) {
                word |= Vectors.shorts(values + 2L * (first + lane))
                                .add(shift)
                                .compare(GT, limit)
                                .toLong()
                        << lane;
            }
            Masks.putWord(mask, first, ~word);
        }
    }

    private static void ints(long values, int count, int shift, int limit, long mask) {
        for (int first = 0; first < count; first += Long.SIZE) {
            long word = 0;
            for (int lane = 0; lane < Long.SIZE; lane += Vectors.INT_LANES) {
                word |= Vectors.ints(values + 4L * (first + lane))
                                .add(shift)
                                .compare(GT, limit)
                                .toLong()
                        << lane;
            }
            Masks.putWord(mask, first, ~word);
        }
    }

    private static void longs(long values, int count, long min, long span, long mask) {
        for (int first = 0; first < count; first += Long.SIZE) {
            LongVector word = LongVector.zero(Vectors.LONGS);
            for (int lane = 0; lane < Long.SIZE; lane += Vectors.LONG_LANES) {
                word = VectorSigns.shiftIn(
                        word, beyond(Vectors.longs(values + 8L * (first + lane)).sub(min), span));
            }
            Masks.putWord(mask, first, ~VectorSigns.join(word));
        }
    }

    static void floats(long values, int count, float min, float max, long mask) {
        for (int first = 0; first < count; first += Long.SIZE) {
            long word = 0;
            for (int lane = 0; lane < Long.SIZE; lane += Vectors.INT_LANES) {
                FloatVector vector = Vectors.floats(values + 4L * (first + lane));
                word |= vector.compare(GE, min).and(vector.compare(LE, max)).toLong() << lane;
            }
            Masks.putWord(mask, first, word);
        }
    }

    /// The bounds are those of [RangeKernel#ordinal], which this computes for each value.
    static void doubles(long values, int count, long min, long span, long mask) {
        for (int first = 0; first < count; first += Long.SIZE) {
            LongVector word = LongVector.zero(Vectors.LONGS);
            for (int lane = 0; lane < Long.SIZE; lane += Vectors.LONG_LANES) {
                LongVector bits = Vectors.longs(values + 8L * (first + lane));
                LongVector sign = bits.lanewise(LSHR, 63).neg();
                LongVector ordinals =
                        bits.and(Long.MAX_VALUE).lanewise(XOR, sign).sub(sign);
                word = VectorSigns.shiftIn(word, beyond(ordinals.sub(min), span));
            }
            Masks.putWord(mask, first, ~VectorSigns.join(word));
        }
    }

    /// Negative where an offset exceeds `span`, both being unsigned: the borrow of their difference.
    private static LongVector beyond(LongVector offsets, long span) {
        LongVector left = LongVector.broadcast(Vectors.LONGS, span).sub(offsets);
        return offsets.and(left).or(offsets.or(left).and(~span));
    }
}
