package dev.ingot.runtime.vector;

import dev.ingot.runtime.memory.Memory;

/// A string at rest, in a vector or a row. The prefix settles most comparisons without following the address.
///
/// ```
/// 0        4                        8                  16
/// | length | first 4 bytes, 0-padded | address of all bytes |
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

    /// The first word of a view: length and prefix. Equal strings have equal heads.
    public static long head(long address, int length) {
        return Memory.getPartialLong(address, Math.min(length, Integer.BYTES)) << Integer.SIZE | length;
    }

    public static void put(long view, long address, int length) {
        Memory.putLong(view, head(address, length));
        Memory.putLong(view + ADDRESS_OFFSET, address);
    }
}
