package dev.ingot.runtime.kernel;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorOperators;

/// The SIMD twin of [ByteMasks].
final class VectorByteMasks {
    private VectorByteMasks() {}

    static long equal(long block, byte value) {
        long mask = 0;
        for (int at = 0; at < ByteMasks.BLOCK; at += Vectors.SIZE) {
            mask |= Vectors.bytes(block + at).eq(value).toLong() << at;
        }
        return mask;
    }

    static long digits(long block) {
        return within(block, '0', 10);
    }

    static long controls(long block) {
        return within(block, 0, ' ');
    }

    static boolean isAscii(long blocks, int bytes) {
        ByteVector bits = ByteVector.zero(Vectors.BYTES);
        for (int at = 0; at < bytes; at += Vectors.SIZE) {
            bits = bits.or(Vectors.bytes(blocks + at));
        }
        return !bits.test(VectorOperators.IS_NEGATIVE).anyTrue();
    }

    /// The range is moved to the bottom of the signed bytes, where one comparison finds it.
    private static long within(long block, int first, int count) {
        long mask = 0;
        for (int at = 0; at < ByteMasks.BLOCK; at += Vectors.SIZE) {
            mask |= Vectors.bytes(block + at)
                            .add((byte) (Byte.MIN_VALUE - first))
                            .lt((byte) (Byte.MIN_VALUE + count))
                            .toLong()
                    << at;
        }
        return mask;
    }
}
