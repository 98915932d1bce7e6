package dev.ingot;

import dev.ingot.runtime.memory.MemoryBudget;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/// Starves an engine for a while, as a [StarvedBudget] does for good, but only once a query holds some memory. So
/// spilling can start at any point of a small query.
public final class Ration {
    private final Engine engine;

    /// The bytes in use from which the engine is starved.
    private volatile long threshold = Long.MAX_VALUE;

    private final AtomicLong spillWrites = new AtomicLong();

    public Ration(Engine.Builder settings) {
        engine = settings.open(whole -> new Rationed(whole, new StarvedBudget(whole), this));
        engine.state().spillSpace().beforeEachWrite(spillWrites::incrementAndGet);
    }

    public Engine engine() {
        return engine;
    }

    public long spillWrites() {
        return spillWrites.get();
    }

    /// Does work that may keep `bytes` in memory before it must spill.
    public <T> T within(long bytes, Supplier<T> work) {
        threshold = engine.memoryInUse() + bytes;
        try {
            return work.get();
        } finally {
            threshold = Long.MAX_VALUE;
        }
    }

    private record Rationed(MemoryBudget whole, MemoryBudget starved, Ration ration) implements ForwardingBudget {
        private MemoryBudget budgetFor(long bytes) {
            return bytes <= ration.threshold - whole.reserved() ? whole : starved;
        }

        @Override
        public boolean tryReserve(long bytes, double share) {
            return budgetFor(bytes).tryReserve(bytes, share);
        }

        @Override
        public boolean hasRoomFor(long bytes, double share) {
            return budgetFor(bytes).hasRoomFor(bytes, share);
        }

        @Override
        public long limit() {
            return ration.threshold == Long.MAX_VALUE ? whole.limit() : starved.limit();
        }
    }
}
