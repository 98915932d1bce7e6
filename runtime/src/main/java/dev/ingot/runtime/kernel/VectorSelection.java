package dev.ingot.runtime.kernel;

import dev.ingot.runtime.memory.Memory;
import java.nio.ByteOrder;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;

/// The SIMD twin of [SelectKernel]. A table serves every processor, whereas `compress` is slow on AVX2 and NEON.
final class VectorSelection {
    private static final VectorSpecies<Integer> SPECIES =
            Simd.BITS >= 256 ? IntVector.SPECIES_256 : IntVector.SPECIES_128;
    private static final int SIZE = SPECIES.vectorByteSize();
    private static final int ENTRY_BYTES = 1 << SelectKernel.ENTRY_SHIFT;

    private VectorSelection() {}

    static void dense(long mask, int rows, long selection) {
        long next = selection;
        for (int first = 0; first < rows; first += Byte.SIZE) {
            int bits = Byte.toUnsignedInt(Memory.getByte(mask + (first >>> 3)));
            long entry = SelectKernel.POSITIONS + ((long) bits << SelectKernel.ENTRY_SHIFT);
            Memory.check(next, ENTRY_BYTES);
            for (int offset = 0; offset < ENTRY_BYTES; offset += SIZE) {
                IntVector.fromMemorySegment(SPECIES, Memory.ALL, entry + offset, ByteOrder.LITTLE_ENDIAN)
                        .add(first)
                        .intoMemorySegment(Memory.ALL, next + offset, ByteOrder.LITTLE_ENDIAN);
            }
            next += (long) Integer.bitCount(bits) << 2;
        }
    }
}
