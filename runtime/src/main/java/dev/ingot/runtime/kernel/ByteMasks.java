package dev.ingot.runtime.kernel;

import dev.ingot.runtime.memory.Memory;

/// Classifies 64 bytes at once, for the tokenizers of text files. Bit `i` of a result stands for byte `i`.
public final class ByteMasks {
    public static final int BLOCK = Long.SIZE;

    private static final long EACH_BYTE = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;
    private static final long GATHER = 0x0002040810204081L;

    private ByteMasks() {}

    public static long equal(long block, byte value) {
        return Simd.ENABLED ? VectorByteMasks.equal(block, value) : portableBelow(block, value, 1);
    }

    public static long digits(long block) {
        return Simd.ENABLED ? VectorByteMasks.digits(block) : portableBelow(block, (byte) '0', 10);
    }

    /// The bytes below a space.
    public static long controls(long block) {
        return Simd.ENABLED ? VectorByteMasks.controls(block) : portableBelow(block, (byte) 0, ' ');
    }

    /// Whether a run of whole blocks holds only ASCII.
    public static boolean isAscii(long blocks, int bytes) {
        if (Simd.ENABLED) {
            return VectorByteMasks.isAscii(blocks, bytes);
        }
        long bits = 0;
        for (int at = 0; at < bytes; at += Long.BYTES) {
            bits |= Memory.getLong(blocks + at);
        }
        return (bits & HIGH_BITS) == 0;
    }

    /// The bits from each odd set bit up to the next set bit: given quotes, the opening ones and what they enclose.
    public static long enclosed(long bits) {
        long parity = bits;
        for (int shift = 1; shift < BLOCK; shift <<= 1) {
            parity ^= parity << shift;
        }
        return parity;
    }

    /// The bytes that are below `bound` once they are XORed with `flip`.
    private static long portableBelow(long block, byte flip, int bound) {
        long flips = Byte.toUnsignedLong(flip) * EACH_BYTE;
        long carries = (0x80 - bound) * EACH_BYTE;
        long mask = 0;
        for (int at = 0; at < BLOCK; at += Long.BYTES) {
            long word = Memory.getLong(block + at) ^ flips;
            long below = ~(((word & ~HIGH_BITS) + carries) | word) & HIGH_BITS;
            mask |= below * GATHER >>> (Long.SIZE - Byte.SIZE) << at;
        }
        return mask;
    }
}
