package dev.ingot.runtime.exec;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;

/// A request to stop a query, which any thread may make. Work sees it between steps.

public final class Cancellation {
    private volatile boolean requested;

    public void request() {
        requested = true;
    }

    public void check() {
        if (requested) {
            throw new QueryException(SqlState.CANCELLED, "the query was cancelled");
        }
    }
}
