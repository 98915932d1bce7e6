package dev.ingot.runtime.vector;

import dev.ingot.runtime.memory.Memory;

/// A string at rest, in a vector or a row. It has no prefix of the bytes: filling one in costs a cache miss for each
/// string that is merely carried along, and hash tables and sorts have words of their own to compare.
///
/// ```
/// 0        4        8         16
/// | length | unused | address |
/// ```
public final class Views {
    public static final int BYTES = 16;
    public static final int ADDRESS_OFFSET = 8;

    private Views() {}

    public static int length(long view) {
        return Memory.getInt(view);
    }

    public static long address(long view) {
        return Memory.getLong(view + ADDRESS_OFFSET);
    }

    public static void put(long view, long address, int length) {
        Memory.putLong(view, length);
        Memory.putLong(view + ADDRESS_OFFSET, address);
    }
}
