package dev.ingot.runtime.exec;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A request to stop a query, which any thread may make, and which an interrupt of a thread at work on it also is.
///
/// Work sees it between steps. Code that knows no query, such as a rule or a SQL function, asks with [#poll()].
public final class Cancellation {

    /// Work on fewer bytes or elements than this is over too soon to be worth a poll.
    private static final int LONG_WORK = 4096;

    private static final ScopedValue<Cancellation> CURRENT = ScopedValue.newInstance();

    private volatile boolean requested;
    private volatile @Nullable Duration exceeded;

    private @Nullable Thread waiter;

    /// Throws if the query that this thread is working on, if any, is to stop.
    public static void poll() {
        if (CURRENT.isBound()) {
            CURRENT.get().check();
        }
    }

    /// The one that [#poll()] asks.
    public static Cancellation current() {
        return CURRENT.isBound() ? CURRENT.get() : new Cancellation();
    }

    /// As [#poll()], before or after work on `size` bytes or elements.
    public static void pollIfLong(long size) {
        if (size > LONG_WORK) {
            poll();
        }
    }

    /// Does some of the query's work, in which [#poll()] sees this.
    public <T> T within(Supplier<T> work) {
        return ScopedValue.where(CURRENT, this).call(work::get);
    }

    /// Makes the request because the query has had all the time that it may.
    public synchronized void expire(Duration timeout) {
        if (!requested) {
            exceeded = timeout;
        }
        request();
    }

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
        if (requested || Thread.currentThread().isInterrupted()) {
            Duration timeout = exceeded;
            throw timeout == null
                    ? new QueryException(SqlState.CANCELLED, "the query was cancelled")
                    : new QueryException(
                            SqlState.TIMED_OUT,
                            "the query took more than its timeout of " + timeout.toMillis() + " ms");
        }
    }
}
