package dev.ingot.runtime.window;

import dev.ingot.runtime.exec.Cancellation;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;

/// Directs the generated code of some aggregates, for one thread. That code runs a list of *steps*:
///
/// ```
/// 0        8      16          24         32
/// | target | base | first row | last end | other |
/// ```
///
/// A step makes the state at `target` a copy of `base`, updates it with the rows between the two addresses, and then
/// merges `other` into it unless that is 0. Rows are thus always taken in their order. For states that can lose rows,
/// addresses in reverse order take the rows between them out.
public abstract class Folder {
    public static final int BASE_OFFSET = 8;
    public static final int FROM_OFFSET = 16;
    public static final int TO_OFFSET = 24;
    public static final int OTHER_OFFSET = 32;
    public static final int STEP_BYTES = 40;
    private static final int CAPACITY = 256;

    public final long steps;
    public int count;

    /// Holds the strings and nested values of finished results.
    public final Arena results;

    private final Cancellation cancellation;
    private final Partitions partitions;
    private final int stateBytes;
    private final long empty;

    protected Folder(Partitions partitions, int stateBytes, Allocator scratch, Cancellation cancellation) {
        this.results = new Arena(scratch);
        this.cancellation = cancellation;
        this.partitions = partitions;
        this.stateBytes = stateBytes;
        this.steps = scratch.allocate((long) CAPACITY * STEP_BYTES);
        this.empty = scratch.allocateZeroed(stateBytes);
    }

    /// Runs the first [#count] of the [#steps].
    protected abstract void run();

    final int stateBytes() {
        return stateBytes;
    }

    /// The state of no rows.
    final long empty() {
        return empty;
    }

    final void add(long target, long base, int from, int to, long other) {
        if (count == CAPACITY) {
            flush();
        }
        long step = steps + (long) count++ * STEP_BYTES;
        Memory.putLong(step, target);
        Memory.putLong(step + BASE_OFFSET, base);
        Memory.putLong(step + FROM_OFFSET, partitions.address(from));
        Memory.putLong(step + TO_OFFSET, partitions.address(to));
        Memory.putLong(step + OTHER_OFFSET, other);
    }

    final void flush() {
        try {
            cancellation.check();
            run();
        } finally {
            count = 0;
        }
    }
}
