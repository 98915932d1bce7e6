package dev.ingot.runtime.kernel;

import static jdk.incubator.vector.VectorOperators.GE;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LE;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;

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
            default -> longs(values, count, shift, limit, mask);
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

    private static void longs(long values, int count, long shift, long limit, long mask) {
        for (int first = 0; first < count; first += Long.SIZE) {
            long word = 0;
            for (int lane = 0; lane < Long.SIZE; lane += Vectors.LONG_LANES) {
                word |= Vectors.longs(values + 8L * (first + lane))
                                .add(shift)
                                .compare(GT, limit)
                                .toLong()
                        << lane;
            }
            Masks.putWord(mask, first, ~word);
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

    static void doubles(long values, int count, double min, double max, long mask) {
        for (int first = 0; first < count; first += Long.SIZE) {
            long word = 0;
            for (int lane = 0; lane < Long.SIZE; lane += Vectors.LONG_LANES) {
                DoubleVector vector = Vectors.doubles(values + 8L * (first + lane));
                word |= vector.compare(GE, min).and(vector.compare(LE, max)).toLong() << lane;
            }
            Masks.putWord(mask, first, word);
        }
    }
}
