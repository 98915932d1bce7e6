package dev.ingot.engine;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Relations by name, in any case: an engine's tables and views, or a session's temporary views. Thread-safe.
final class Namespace implements AutoCloseable {
    private final Map<String, Relation> relations = new HashMap<>();
    private boolean closed;

    static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /// Looks a name up without keeping its rows alive.
    synchronized @Nullable Relation peek(String name) {
        return relations.get(key(name));
    }

    /// Looks a name up, and retains what it finds for the caller to release.
    synchronized @Nullable Relation acquire(String name) {
        Relation relation = peek(name);
        if (relation != null) {
            relation.retain();
        }
        return relation;
    }

    synchronized List<String> names() {
        return relations.values().stream().map(Relation::name).toList();
    }

    /// Replaces what a name stands for with what `change` makes of it, in one step. Null is no relation. The namespace
    /// retains the new one itself, so the caller keeps any hold that it has.
    synchronized void update(String name, Function<@Nullable Relation, @Nullable Relation> change) {
        if (closed) {
            throw EngineErrors.closed("the session");
        }
        Relation old = peek(name);
        Relation updated = change.apply(old);
        if (updated == null) {
            relations.remove(key(name));
        } else {
            updated.retain();
            relations.put(key(name), updated);
        }
        if (old != null) {
            old.release();
        }
    }

    /// Replaces `expected` unless something else has, and says whether it did.
    synchronized boolean replace(Relation expected, Relation updated) {
        boolean current = expected.isSame(peek(expected.name()));
        if (current) {
            update(expected.name(), _ -> updated);
        }
        return current;
    }

    @Override
    public synchronized void close() {
        closed = true;
        relations.values().forEach(Relation::release);
        relations.clear();
    }
}
