package dev.ingot.runtime.row;

import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.Integers;
import org.agrona.BitUtil;

/// Moves the few bytes of one row, for which a bulk copy costs more than the bytes do.
/// Sizes are those that [#padded] gives.
public final class RowBytes {
    public static final int KEY_WORD = Long.BYTES;

    private RowBytes() {}

    /// Rounds a size up to 0, 1, 2, 4 or a multiple of 8.
    public static int padded(int bytes) {
        return bytes > 2 && bytes < Long.BYTES
                ? BitUtil.findNextPositivePowerOfTwo(bytes)
                : bytes <= 2 ? bytes : BitUtil.align(bytes, Long.BYTES);
    }

    /// The distance between rows that have a header and a payload of these sizes.
    public static int stride(int headerBytes, int payloadBytes) {
        return BitUtil.align(headerBytes + payloadBytes, Long.BYTES);
    }

    public static void copy(long from, long to, int bytes) {
        if (bytes >= Long.BYTES) {
            Memory.putLong(to, Memory.getLong(from));
            for (int offset = Long.BYTES; offset < bytes; offset += Long.BYTES) {
                Memory.putLong(to + offset, Memory.getLong(from + offset));
            }
        } else if (bytes == Integer.BYTES) {
            Memory.putInt(to, Memory.getInt(from));
        } else if (bytes == Short.BYTES) {
            Memory.putShort(to, Memory.getShort(from));
        } else if (bytes == Byte.BYTES) {
            Memory.putByte(to, Memory.getByte(from));
        }
    }

    public static boolean isZero(long address, int bytes) {
        long bits = Integers.get(address, Math.min(bytes, Long.BYTES), 0);
        for (int offset = Long.BYTES; offset < bytes; offset += Long.BYTES) {
            bits |= Memory.getLong(address + offset);
        }
        return bits == 0;
    }
}
