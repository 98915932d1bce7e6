package dev.ingot.runtime.aggregate;

import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;

/// A list within a state, whose items lie in an arena. Zeros are an empty list.
///
/// ```
/// | items | size: 4 | capacity: 4 |
/// ```
final class Growable {
    static final int BYTES = 16;

    private static final int SIZE = 8;
    private static final int CAPACITY = 12;
    private static final int FIRST_CAPACITY = 4;

    private Growable() {}

    static long items(long list) {
        return Memory.getLong(list);
    }

    static int size(long list) {
        return Memory.getInt(list + SIZE);
    }

    static void truncate(long list, int size) {
        Memory.putInt(list + SIZE, size);
    }

    /// The address of one more item, in a list that never holds more than `limit`.
    static long append(Arena arena, long list, int width, int limit) {
        int size = size(list);
        if (size == Memory.getInt(list + CAPACITY)) {
            int capacity = Math.min(limit, Math.clamp(2L * size, FIRST_CAPACITY, Integer.MAX_VALUE));
            long items = arena.allocate((long) capacity * width);
            if (size > 0) {
                Memory.copy(items(list), items, (long) size * width);
            }
            Memory.putLong(list, items);
            Memory.putInt(list + CAPACITY, capacity);
        }
        Memory.putInt(list + SIZE, size + 1);
        return items(list) + (long) size * width;
    }

    static long zeroed(Arena arena, int bytes) {
        long address = arena.allocate(bytes);
        Memory.fill(address, bytes, (byte) 0);
        return address;
    }
}
