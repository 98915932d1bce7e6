package dev.ingot.runtime.memory;

import java.util.concurrent.atomic.AtomicLong;

/// A budget with a limit, shared by all who draw on it. Thread-safe.
public final class LimitedBudget implements MemoryBudget {
    private final AtomicLong reserved = new AtomicLong();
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
        BlockPool.SHARED.shrinkToFit(this);
    }

    @Override
    public boolean tryReserve(long bytes, double share) {
        long held;
        do {
            held = reserved.get();
            if (!allows(held, bytes, share)) {
                return false;
            }
        } while (!reserved.compareAndSet(held, held + bytes));
        return true;
    }

    @Override
    public boolean hasRoomFor(long bytes, double share) {
        return allows(reserved.get(), bytes, share);
    }

    private boolean allows(long held, long bytes, double share) {
        return bytes <= Long.MAX_VALUE - held && limit.allows((long) ((held + bytes) / share));
    }

    @Override
    public void release(long bytes) {
        reserved.addAndGet(-bytes);
    }

    @Override
    public long reserved() {
        return reserved.get();
    }
}
