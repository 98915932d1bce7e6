package dev.ingot;

import dev.ingot.runtime.memory.MemoryBudget;

/// A budget that decides for itself what to grant, and leaves the counting to the engine's own.
interface ForwardingBudget extends MemoryBudget {
    MemoryBudget whole();

    @Override
    default void release(long bytes) {
        whole().release(bytes);
    }

    @Override
    default long reserved() {
        return whole().reserved();
    }
}
