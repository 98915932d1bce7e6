package dev.ingot.formats.parquet;

import dev.ingot.runtime.memory.Memory;

/// Unsigned integers with seven bits in each byte. Those of up to five bytes are read from the low end of a word.
final class Varints {
    private static final long STOP_BITS = 0x80_8080_8080L;

    private Varints() {}

    /// More than five if it is malformed.
    static int bytes(long word) {
        return (Long.numberOfTrailingZeros(~word & STOP_BITS) >>> 3) + 1;
    }

    /// Negative if it is malformed.
    static long value(long word) {
        long stops = ~word & STOP_BITS;
        long own = word & (stops ^ (stops - 1));
        long value = (own & 0x7F)
                | (own >>> 1 & 0x7FL << 7)
                | (own >>> 2 & 0x7FL << 14)
                | (own >>> 3 & 0x7FL << 21)
                | (own >>> 4 & 0x7FL << 28);
        return stops == 0 ? -1 : value;
    }

    /// Puts the sign in the lowest bit.
    static long zigzag(long signed) {
        return signed << 1 ^ signed >> 63;
    }

    /// Undoes [#zigzag].
    static long signed(long zigzag) {
        return zigzag >>> 1 ^ -(zigzag & 1);
    }

    /// Returns the address after it.
    static long put(long address, long value) {
        long next = address;
        long rest = value;
        for (; rest >>> 7 != 0; rest >>>= 7) {
            Memory.putByte(next++, (byte) (rest | 0x80));
        }
        Memory.putByte(next, (byte) rest);
        return next + 1;
    }
}
