package dev.ingot.runtime.kernel;

import static jdk.incubator.vector.VectorOperators.B2I;
import static jdk.incubator.vector.VectorOperators.L2I;
import static jdk.incubator.vector.VectorOperators.S2I;

import dev.ingot.runtime.memory.Memory;
import java.nio.ByteOrder;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/// Brings integers of other widths to 32 bits, for whole blocks of 64 rows.
final class VectorCasts {
    private static final VectorShape HALF = VectorShape.forBitSize(Simd.BITS / 2);
    private static final VectorSpecies<Short> HALF_SHORTS = HALF.withLanes(short.class);
    private static final VectorSpecies<Integer> HALF_INTS = HALF.withLanes(int.class);

    /// There is no species of under 64 bits, so a load may take more bytes than one vector of ints needs.
    private static final VectorSpecies<Byte> FEW_BYTES =
            VectorShape.forBitSize(Math.max(Simd.BITS / 4, Long.SIZE)).withLanes(byte.class);

    private VectorCasts() {}

    static void widen(long values, int width, int count, long ints) {
        if (width == Byte.BYTES) {
            widenBytes(values, count, ints);
        } else {
            widenShorts(values, count, ints);
        }
    }

    /// Each long less `min`, if that is from 0 to `span`, and otherwise -1 or `span + 1`.
    static void offsets(long longs, int count, long min, int span, long ints) {
        Memory.check(ints, 4L * count);
        for (int row = 0; row < count; row += Vectors.LONG_LANES) {
            Vectors.longs(longs + 8L * row)
                    .sub(min)
                    .max(-1)
                    .min(span + 1)
                    .convertShape(L2I, HALF_INTS, 0)
                    .intoMemorySegment(Memory.ALL, ints + 4L * row, ByteOrder.LITTLE_ENDIAN);
        }
    }

    private static void widenBytes(long bytes, int count, long ints) {
        int row = 0;
        for (int last = count - FEW_BYTES.length(); row <= last; row += Vectors.INT_LANES) {
            Memory.check(bytes + row, FEW_BYTES.vectorByteSize());
            ByteVector narrow =
                    ByteVector.fromMemorySegment(FEW_BYTES, Memory.ALL, bytes + row, ByteOrder.LITTLE_ENDIAN);
            Vectors.put(ints + 4L * row, (IntVector) narrow.convertShape(B2I, Vectors.INTS, 0));
        }
        for (; row < count; row++) {
            Memory.putInt(ints + 4L * row, Memory.getByte(bytes + row));
        }
    }

    private static void widenShorts(long shorts, int count, long ints) {
        for (int row = 0; row < count; row += Vectors.INT_LANES) {
            Memory.check(shorts + 2L * row, HALF_SHORTS.vectorByteSize());
            ShortVector narrow =
                    ShortVector.fromMemorySegment(HALF_SHORTS, Memory.ALL, shorts + 2L * row, ByteOrder.LITTLE_ENDIAN);
            Vectors.put(ints + 4L * row, (IntVector) narrow.convertShape(S2I, Vectors.INTS, 0));
        }
    }
}
