package dev.ingot.engine;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// The open things that must close when their owner does. Thread-safe.
final class Children<T> {
    private final String owner;
    private final Set<T> open = new HashSet<>();
    private boolean closed;

    Children(String owner) {
        this.owner = owner;
    }

    synchronized T add(T child) {
        if (closed) {
            throw EngineErrors.closed(owner);
        }
        open.add(child);
        return child;
    }

    synchronized void remove(T child) {
        open.remove(child);
    }

    /// Refuses any more children, and returns those that are still open.
    synchronized List<T> closeToNewOnes() {
        closed = true;
        return List.copyOf(open);
    }
}
