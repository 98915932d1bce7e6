package dev.ingot.runtime.function;

import dev.ingot.runtime.aggregate.RowCounter;
import dev.ingot.runtime.decimal.Int256;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.nested.NestedWriter;

/// Where a function leaves what one Java return value cannot carry. Each thread has its own.

public final class FunctionContext {
    /// The upper half of a [Carrier#WIDE] result, whose lower half is returned.
    public long high;

    /// The length of a [Carrier#BYTES] result, whose address is returned.
    public int length;

    /// Set on every call by a function that can return NULL.
    public boolean isNull;

    private final Arena arena;
    private final Int256 register = new Int256();
    private final NestedWriter nested;

    private final RowCounter rows;

    public FunctionContext(Arena arena) {
        this(arena, new RowCounter());
    }

    public FunctionContext(Arena arena, RowCounter rows) {
        this.rows = rows;
        this.arena = arena;
        this.nested = new NestedWriter(arena);
    }

    /// Builds nested results in the arena. A function leaves its stack as high as it found it.
    public NestedWriter nested() {
        return nested;
    }

    /// Memory for results, which lasts until the current batch has left the pipeline.
    public Arena arena() {
        return arena;
    }

    /// Scratch space for decimal intermediates, which any call may overwrite.
    public Int256 register() {
        return register;
    }

    public RowCounter rows() {
        return rows;
    }
}
