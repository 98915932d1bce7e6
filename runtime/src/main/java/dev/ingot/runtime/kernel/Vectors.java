package dev.ingot.runtime.kernel;

import dev.ingot.runtime.memory.Memory;
import java.nio.ByteOrder;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/// The species at the chosen width, and their loads and stores at raw addresses.
final class Vectors {
    static final int SIZE = Simd.BITS / Byte.SIZE;
    static final VectorSpecies<Byte> BYTES = VectorShape.forBitSize(Simd.BITS).withLanes(byte.class);
    static final VectorSpecies<Short> SHORTS = BYTES.withLanes(short.class);
    static final VectorSpecies<Integer> INTS = BYTES.withLanes(int.class);
    static final VectorSpecies<Long> LONGS = BYTES.withLanes(long.class);
    static final VectorSpecies<Float> FLOATS = BYTES.withLanes(float.class);
    static final int BYTE_LANES = BYTES.length();
    static final int SHORT_LANES = SHORTS.length();
    static final int INT_LANES = INTS.length();
    static final int LONG_LANES = LONGS.length();

    private Vectors() {}

    static ByteVector bytes(long address) {
        Memory.check(address, SIZE);
        return ByteVector.fromMemorySegment(BYTES, Memory.ALL, address, ByteOrder.LITTLE_ENDIAN);
    }

    static ShortVector shorts(long address) {
        Memory.check(address, SIZE);
        return ShortVector.fromMemorySegment(SHORTS, Memory.ALL, address, ByteOrder.LITTLE_ENDIAN);
    }

    static IntVector ints(long address) {
        Memory.check(address, SIZE);
        return IntVector.fromMemorySegment(INTS, Memory.ALL, address, ByteOrder.LITTLE_ENDIAN);
    }

    static LongVector longs(long address) {
        Memory.check(address, SIZE);
        return LongVector.fromMemorySegment(LONGS, Memory.ALL, address, ByteOrder.LITTLE_ENDIAN);
    }

    static FloatVector floats(long address) {
        Memory.check(address, SIZE);
        return FloatVector.fromMemorySegment(FLOATS, Memory.ALL, address, ByteOrder.LITTLE_ENDIAN);
    }

    static void put(long address, IntVector vector) {
        Memory.check(address, SIZE);
        vector.intoMemorySegment(Memory.ALL, address, ByteOrder.LITTLE_ENDIAN);
    }

    static void put(long address, LongVector vector) {
        Memory.check(address, SIZE);
        vector.intoMemorySegment(Memory.ALL, address, ByteOrder.LITTLE_ENDIAN);
    }
}
