package dev.ingot;

import dev.ingot.runtime.memory.MemoryBudget;

/// Makes small queries spill. To operators it is the smallest budget that spills, with no room for rows left in it;
/// tables, results and working memory get what they ask for.
record StarvedBudget(MemoryBudget whole) implements ForwardingBudget {
    private static final double LARGEST_REFUSED_SHARE = 0.9;

    @Override
    public boolean tryReserve(long bytes, double share) {
        return share > LARGEST_REFUSED_SHARE && whole.tryReserve(bytes, share);
    }

    @Override
    public boolean hasRoomFor(long bytes, double share) {
        return share > LARGEST_REFUSED_SHARE && whole.hasRoomFor(bytes, share);
    }

    @Override
    public long limit() {
        return 1 << 20;
    }
}
