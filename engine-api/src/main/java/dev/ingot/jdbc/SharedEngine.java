package dev.ingot.jdbc;

import dev.ingot.Engine;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// An engine that closes when the last of its connections and data sources lets go. Thread-safe.
final class SharedEngine {
    /// Also guards every count of holders.
    private static final Map<String, SharedEngine> NAMED = new HashMap<>();

    private final Engine engine;
    private final Runnable onLastRelease;
    private final @Nullable String name;
    private int holders;

    private SharedEngine(Engine engine, Runnable onLastRelease, @Nullable String name) {
        this.engine = engine;
        this.onLastRelease = onLastRelease;
        this.name = name;
    }

    /// The engine that a URL names, for the caller to release. One that is not open yet gets the URL's settings.
    static SharedEngine acquire(Address address) {
        synchronized (NAMED) {
            SharedEngine shared = NAMED.get(address.catalog());
            if (shared == null) {
                Engine.Builder builder = Engine.builder();
                address.settings().forEach(builder::set);
                Engine engine = builder.open();
                shared = new SharedEngine(engine, engine::close, address.catalog());
                if (address.catalog() != null) {
                    NAMED.put(address.catalog(), shared);
                }
            }
            return shared.retain();
        }
    }

    /// An engine that its owner closes.
    static SharedEngine borrow(Engine engine) {
        return new SharedEngine(engine, () -> {}, null).retain();
    }

    Engine engine() {
        return engine;
    }

    SharedEngine retain() {
        synchronized (NAMED) {
            holders++;
            return this;
        }
    }

    void release() {
        synchronized (NAMED) {
            if (--holders > 0) {
                return;
            }
            NAMED.remove(name);
        }
        onLastRelease.run();
    }
}
