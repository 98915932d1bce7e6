package dev.ingot.runtime.vector;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.memory.Memory;

/// Selections: ascending 32-bit row positions off the heap.
public final class Selections {
    /// The positions 0, 1, 2 and so on, for the largest batch. Shared, and never written to.
    public static final long IDENTITY = identity();

    private Selections() {}

    public static int get(long selection, int index) {
        return Memory.getInt(selection + ((long) index << 2));
    }

    public static void put(long selection, int index, int row) {
        Memory.putInt(selection + ((long) index << 2), row);
    }

    /// Whether a selection is just the first `count` rows.
    public static boolean isDense(long selection, int count) {
        return count == 0 || get(selection, count - 1) == count - 1;
    }

    private static long identity() {
        long selection =
                new Allocator(LimitedBudget.unlimited()).allocate((long) QueryResources.MAX_BATCH_ROWS * Integer.BYTES);
        for (int row = 0; row < QueryResources.MAX_BATCH_ROWS; row++) {
            put(selection, row, row);
        }
        return selection;
    }
}
