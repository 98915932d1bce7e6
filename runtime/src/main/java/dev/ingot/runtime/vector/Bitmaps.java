package dev.ingot.runtime.vector;

import dev.ingot.runtime.memory.Memory;

/// Bits off the heap, least significant first, as Arrow's validity buffers have them.
public final class Bitmaps {
    private Bitmaps() {}

    public static long bytesFor(long bits) {
        return (bits + 7) >>> 3;
    }

    public static boolean get(long bitmap, int index) {
        return (Memory.getByte(bitmap + (index >>> 3)) >> (index & 7) & 1) != 0;
    }

    public static void set(long bitmap, int index) {
        long address = bitmap + (index >>> 3);
        Memory.putByte(address, (byte) (Memory.getByte(address) | 1 << (index & 7)));
    }

    public static void clear(long bitmap, int index) {
        long address = bitmap + (index >>> 3);
        Memory.putByte(address, (byte) (Memory.getByte(address) & ~(1 << (index & 7))));
    }

    /// Copies the selected bits to the start of `target`. The rest of its last byte is arbitrary.
    public static void gather(long bitmap, long selection, int count, long target) {
        if (Selections.isDense(selection, count)) {
            Memory.copy(bitmap, target, bytesFor(count));
            return;
        }
        for (int first = 0; first < count; first += Byte.SIZE) {
            int bits = 0;
            for (int i = Math.min(count, first + Byte.SIZE) - 1; i >= first; i--) {
                int row = Selections.get(selection, i);
                bits = bits << 1 | (Memory.getByte(bitmap + (row >>> 3)) >> (row & 7) & 1);
            }
            Memory.putByte(target + (first >>> 3), (byte) bits);
        }
    }
}
