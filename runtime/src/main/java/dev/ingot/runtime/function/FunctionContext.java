package dev.ingot.runtime.function;

import dev.ingot.runtime.aggregate.RowCounter;
import dev.ingot.runtime.decimal.Int256;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.exec.Cancellation;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.nested.NestedWriter;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Where a function leaves what one Java return value cannot carry. Each thread has its own.
public final class FunctionContext {
    private static final int ROUNDS_PER_POLL = 256;

    /// The upper half of a [Carrier#WIDE] result, whose lower half is returned.
    public long high;

    /// The length of a [Carrier#BYTES] result, whose address is returned.
    public int length;

    /// Set on every call by a function that can return NULL.
    public boolean isNull;

    private final Arena arena;
    private final Int256 register = new Int256();
    private final NestedWriter nested;
    private final TextBuffer text = new TextBuffer(this);
    private final IdentityHashMap<Object, Object> locals = new IdentityHashMap<>();

    /// Most steps have at most one helper of each kind, which these spare the map.
    private @Nullable Object latestFactory;

    private @Nullable Object latestLocal;

    private @Nullable Object latestAttacher;
    private @Nullable Object latestAttached;

    private final RowCounter rows;
    private int rounds;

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

    /// Room for a result of `bytes` bytes, which becomes the [#length].
    public long allocateResult(long bytes) {
        return allocateResult(bytes, 0);
    }

    /// Likewise, with `slack` more bytes after it, so that its end may be written as whole words.
    public long allocateResult(long bytes, int slack) {
        if (bytes > Integer.MAX_VALUE) {
            throw new QueryException(SqlState.LIMIT_EXCEEDED, "a string of " + bytes + " bytes is too long");
        }
        Cancellation.pollIfLong(bytes);
        length = (int) bytes;
        return arena.allocate(bytes + slack);
    }

    /// Counts the rounds of a loop that is about to start, since loops within loops may be endless, for all that the
    /// size of a batch says.
    public void countRounds(int count) {
        rounds += Math.min(count, ROUNDS_PER_POLL);
        if (rounds >= ROUNDS_PER_POLL) {
            rounds = 0;
            Cancellation.poll();
        }
    }

    /// Polls now and then within one long loop.
    public static void pollAt(int round) {
        if ((round & (ROUNDS_PER_POLL - 1)) == ROUNDS_PER_POLL - 1) {
            Cancellation.poll();
        }
    }

    /// What a function returns for NULL.
    public int nullResult() {
        isNull = true;
        length = 0;
        return 0;
    }

    /// The thread's buffer, emptied. It must be finished before any other function is called.
    public TextBuffer startText(long expectedLength) {
        text.clear(expectedLength);
        return text;
    }

    /// This thread's own object from `factory`, for a helper that is costly to make and not thread-safe.
    @SuppressWarnings("unchecked")
    public <T> T local(Supplier<T> factory) {
        if (!factory.equals(latestFactory)) {
            latestLocal = lookUp(factory, factory);
            latestFactory = factory;
        }
        return (T) Objects.requireNonNull(latestLocal);
    }

    /// As [#local], for a helper that keeps this context.
    @SuppressWarnings("unchecked")
    public <T> T attached(Function<FunctionContext, T> factory) {
        if (!factory.equals(latestAttacher)) {
            latestAttached = lookUp(factory, () -> factory.apply(this));
            latestAttacher = factory;
        }
        return (T) Objects.requireNonNull(latestAttached);
    }

    private Object lookUp(Object key, Supplier<?> factory) {
        Object known = locals.get(key);
        if (known == null) {
            known = factory.get();
            locals.put(key, known);
        }
        return known;
    }
}
