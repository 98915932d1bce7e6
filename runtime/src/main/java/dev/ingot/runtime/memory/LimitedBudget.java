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
    private volatile long limit;

    public LimitedBudget(long limit) {
        this.limit = limit;
    }

    public static LimitedBudget unlimited() {
        return new LimitedBudget(Long.MAX_VALUE);
    }

    @Override
    public long limit() {
        return limit;
    }

    public void setLimit(long bytes) {
        limit = bytes;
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
                        "cannot allocate " + bytes + " bytes: " + reserved + " of the limit of " + limit
                                + " are in use")
                .withHint("raise memory_limit");
    }

    private boolean tryReserve(long bytes) {
        long bound = limit;
        return reserved.getAndUpdate(held -> bytes <= bound - held ? held + bytes : held) <= bound - bytes;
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
