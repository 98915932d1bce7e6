package dev.ingot.jdbc;

import dev.ingot.IngotException;
import dev.ingot.Query;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.exec.Alarm;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// One execution of a JDBC statement, from its start to its last row: what cancelling stops and the timeout limits.
/// Only the time that the caller waits for the engine counts, so a slow reader does not time out.
final class Execution {
    private final int timeoutSeconds;
    private long nanosLeft;
    private volatile @Nullable Query current;
    private volatile boolean cancelled;
    private volatile boolean timedOut;

    /// @param timeoutSeconds 0 for no limit
    Execution(int timeoutSeconds) {
        this.timeoutSeconds = timeoutSeconds;
        nanosLeft = TimeUnit.SECONDS.toNanos(timeoutSeconds);
    }

    /// Makes `query` the one that is cancelled, and does some of its work.
    <T> T start(Query query, Function<Query, T> work) throws SQLException {
        current = query;
        if (cancelled) {
            query.cancel();
        }
        return await(() -> work.apply(query));
    }

    /// Does more of the current query's work.
    <T> T await(Supplier<T> work) throws SQLException {
        Alarm alarm = timeoutSeconds == 0 ? null : new Alarm(Duration.ofNanos(nanosLeft), this::expire);
        long start = System.nanoTime();
        try {
            return work.get();
        } catch (IngotException failure) {
            throw timedOut && failure.sqlState().equals(SqlState.CANCELLED.code())
                    ? SqlExceptions.timedOut(timeoutSeconds, failure)
                    : SqlExceptions.of(failure);
        } finally {
            if (alarm != null) {
                alarm.close();
                nanosLeft -= System.nanoTime() - start;
            }
        }
    }

    private void expire() {
        timedOut = true;
        cancel();
    }

    void cancel() {
        cancelled = true;
        Query query = current;
        if (query != null) {
            query.cancel();
        }
    }
}
