package dev.ingot.runtime.aggregate;

import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.DataType;

/// Stores a value's [Words]: the first alone, or both for a wide decimal and for bytes.
final class BagCells {
    private static final int BOTH = 2 * Long.BYTES;

    private BagCells() {}

    static int width(DataType type) {
        return type.carrier() == Carrier.WIDE || type.carrier() == Carrier.BYTES ? BOTH : Long.BYTES;
    }

    static void put(long cell, int width, long first, long second) {
        if (width > 0) {
            Memory.putLong(cell, first);
        }
        if (width == BOTH) {
            Memory.putLong(cell + Long.BYTES, second);
        }
    }

    static long first(long cell) {
        return Memory.getLong(cell);
    }

    static long second(long cell, int width) {
        return width == BOTH ? Memory.getLong(cell + Long.BYTES) : 0;
    }
}
