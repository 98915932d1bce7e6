package dev.ingot.runtime.kernel;

import dev.ingot.runtime.memory.Memory;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorMask;

/// The SIMD twin of [ByteMasks]. Each vector's bits go straight to their place in the block's mask.
final class VectorByteMasks {
    private VectorByteMasks() {}

    static void classify(long text, int blocks, byte separator, byte quote, long masks) {
        for (int at = 0; at < blocks * ByteMasks.BLOCK; at += Vectors.SIZE) {
            ByteVector bytes = Vectors.bytes(text + at);
            VectorMask<Byte> breaks = bytes.eq((byte) '\n').or(bytes.eq((byte) '\r'));
            long target = masks + (long) (at >>> 6) * ByteMasks.MASKS_BYTES + ((at & (ByteMasks.BLOCK - 1)) >>> 3);

            put(target + ByteMasks.SEPARATORS, breaks.or(bytes.eq(separator)).toLong());
            put(target + ByteMasks.QUOTES, breaks.or(bytes.eq(quote)).toLong());
        }
    }

    /// The digits are moved to the bottom of the signed bytes, where one comparison finds them.
    static void markDigits(long text, int blocks, long bitmap) {
        for (int at = 0; at < blocks * ByteMasks.BLOCK; at += Vectors.SIZE) {
            put(
                    bitmap + (at >>> 3),
                    Vectors.bytes(text + at)
                            .add((byte) (Byte.MIN_VALUE - '0'))
                            .lt((byte) (Byte.MIN_VALUE + 10))
                            .toLong());
        }
    }

    static boolean isAscii(long text, int blocks) {
        ByteVector least = ByteVector.zero(Vectors.BYTES);
        for (int at = 0; at < blocks * ByteMasks.BLOCK; at += Vectors.SIZE) {
            least = least.min(Vectors.bytes(text + at));
        }
        return !least.lt((byte) 0).anyTrue();
    }

    private static void put(long address, long bits) {
        if (Vectors.SIZE == Long.SIZE) {
            Memory.putLong(address, bits);
        } else if (Vectors.SIZE == Integer.SIZE) {
            Memory.putInt(address, (int) bits);
        } else {
            Memory.putShort(address, (short) bits);
        }
    }
}
