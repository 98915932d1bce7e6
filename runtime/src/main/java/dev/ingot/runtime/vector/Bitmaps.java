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
}
