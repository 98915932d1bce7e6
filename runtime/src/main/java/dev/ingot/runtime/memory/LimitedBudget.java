package dev.ingot.runtime.memory;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/// A budget with a fixed limit, shared by all who draw on it. Thread-safe.
public final class LimitedBudget implements MemoryBudget {
    private final AtomicLong reserved = new AtomicLong();
    private final List<Spillable> spillables = new CopyOnWriteArrayList<>();
    private volatile MemoryLimit limit;

    public LimitedBudget(long bytes) {
        this(new MemoryLimit.Fixed(bytes));
    }

    public LimitedBudget(MemoryLimit limit) {
        this.limit = limit;
    }

    public static LimitedBudget unlimited() {
        return new LimitedBudget(Long.MAX_VALUE);
    }

    @Override
    public long limit() {
        return limit.bytes();
    }

    public void setLimit(MemoryLimit limit) {
        this.limit = limit;
    }

    @Override
    public void reserve(long bytes) {
        if (tryReserve(bytes)) {
            return;
        }
        for (Spillable spillable : spillables) {
            spillable.spill(bytes);
            if (tryReserve(bytes)) {
                return;
            }
        }
        throw new QueryException(
                        SqlState.OUT_OF_MEMORY,
                        "cannot allocate " + bytes + " bytes: " + reserved + " of the limit of " + limit()
                                + " are in use")
                .withHint("raise memory_limit");
    }

    private boolean tryReserve(long bytes) {
        long held;
        do {
            held = reserved.get();
            if (bytes > Long.MAX_VALUE - held || !limit.allows(held + bytes)) {
                return false;
            }
        } while (!reserved.compareAndSet(held, held + bytes));
        return true;
    }

    @Override
    public void release(long bytes) {
        reserved.addAndGet(-bytes);
    }

    @Override
    public long reserved() {
        return reserved.get();
    }

    @Override
    public Runnable onPressure(Spillable spillable) {
        spillables.add(spillable);
        return () -> spillables.remove(spillable);
    }
}
