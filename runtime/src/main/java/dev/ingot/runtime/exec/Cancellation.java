package dev.ingot.runtime.exec;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A request to stop a query, which any thread may make. Work sees it between steps.

public final class Cancellation {
    private volatile boolean requested;

    private @Nullable Thread waiter;

    public synchronized void request() {
        requested = true;
        if (waiter != null) {
            waiter.interrupt();
        }
    }

    /// Does work that may block, such as waiting for a stream. A request interrupts it.
    public <T> T interrupting(Supplier<T> work) {
        synchronized (this) {
            check();
            waiter = Thread.currentThread();
        }
        try {
            return work.get();
        } finally {
            stopWaiting();
        }
    }

    private synchronized void stopWaiting() {
        waiter = null;
        if (requested) {
            // The interrupt was meant for the work alone.
            Thread.interrupted();
            check();
        }
    }

    public void check() {
        if (requested) {
            throw new QueryException(SqlState.CANCELLED, "the query was cancelled");
        }
    }
}
