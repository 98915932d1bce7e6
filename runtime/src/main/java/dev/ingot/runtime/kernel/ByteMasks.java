package dev.ingot.runtime.kernel;

import dev.ingot.runtime.memory.Memory;

/// Classifies bytes in blocks of 64, for the tokenizer of CSV. Bit `i` of a mask stands for byte `i` of its block.
public final class ByteMasks {
    public static final int BLOCK = Long.SIZE;

    /// Where [#classify] puts a block's two masks: separators, and quotes. Line breaks are in both, since each mask
    /// costs more than telling them apart does.
    public static final int SEPARATORS = 0;

    public static final int QUOTES = 8;
    public static final int MASKS_BYTES = 16;

    /// For treating a word as eight bytes: a factor that repeats one, and the top bit of each.
    public static final long EACH_BYTE = 0x0101010101010101L;
    public static final long HIGH_BITS = 0x8080808080808080L;
    private static final long GATHER = 0x0002040810204081L;

    private ByteMasks() {}

    /// Writes [#MASKS_BYTES] bytes for each block.
    public static void classify(long text, int blocks, byte separator, byte quote, long masks) {
        if (Simd.ENABLED) {
            VectorByteMasks.classify(text, blocks, separator, quote, masks);
            return;
        }
        for (int block = 0; block < blocks; block++) {
            long at = text + (long) block * BLOCK;
            long target = masks + (long) block * MASKS_BYTES;
            long breaks = equal(at, (byte) '\n') | equal(at, (byte) '\r');

            Memory.putLong(target + SEPARATORS, breaks | equal(at, separator));
            Memory.putLong(target + QUOTES, breaks | equal(at, quote));
        }
    }

    /// Writes a bitmap of the digits.
    public static void markDigits(long text, int blocks, long bitmap) {
        if (Simd.ENABLED) {
            VectorByteMasks.markDigits(text, blocks, bitmap);
            return;
        }
        for (int block = 0; block < blocks; block++) {
            Memory.putLong(bitmap + (long) block * Long.BYTES, below(text + (long) block * BLOCK, (byte) '0', 10));
        }
    }

    public static boolean isAscii(long text, int blocks) {
        if (Simd.ENABLED) {
            return VectorByteMasks.isAscii(text, blocks);
        }
        long bits = 0;
        for (long at = text, end = text + (long) blocks * BLOCK; at < end; at += 4 * Long.BYTES) {
            bits |= (Memory.getLong(at) | Memory.getLong(at + 8)) | (Memory.getLong(at + 16) | Memory.getLong(at + 24));
        }
        return (bits & HIGH_BITS) == 0;
    }

    public static long equal(long block, byte value) {
        return below(block, value, 1);
    }

    /// The bits from each odd set bit up to the next set bit: given quotes, the opening ones and what they enclose.
    public static long enclosed(long bits) {
        long parity = bits ^ bits << 1;
        parity ^= parity << 2;
        parity ^= parity << 4;
        parity ^= parity << 8;
        parity ^= parity << 16;
        return parity ^ parity << 32;
    }

    /// The bytes that are below `bound` once they are XORed with `flip`.
    private static long below(long block, byte flip, int bound) {
        long flips = Byte.toUnsignedLong(flip) * EACH_BYTE;
        long carries = (0x80 - bound) * EACH_BYTE;
        long mask = 0;
        for (int at = 0; at < BLOCK; at += Long.BYTES) {
            long word = Memory.getLong(block + at) ^ flips;
            long below = ~(((word & ~HIGH_BITS) + carries) | word) & HIGH_BITS;
            mask |= (below * GATHER) >>> (Long.SIZE - Byte.SIZE) << at;
        }
        return mask;
    }
}
