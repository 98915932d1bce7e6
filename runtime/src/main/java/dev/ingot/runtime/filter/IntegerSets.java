package dev.ingot.runtime.filter;

import org.agrona.collections.LongHashSet;

/// Makes the hash sets that hold an IN list.
public final class IntegerSets {
    private static final int SLOTS_PER_VALUE = 32;

    /// Spare slots stop paying once they leave the cache.
    private static final int MOST_SPARE_SLOTS = 1 << 15;

    private IntegerSets() {}

    /// An empty set that `size` values leave nearly empty. A miss then ends at its first slot, which is predictable.
    public static LongHashSet withRoomFor(int size) {
        return new LongHashSet(Math.clamp((long) SLOTS_PER_VALUE * size, 1, MOST_SPARE_SLOTS));
    }
}
