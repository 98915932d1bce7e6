package dev.ingot;

import dev.ingot.engine.EngineState;
import dev.ingot.engine.HeadStart;
import dev.ingot.engine.Setting;
import dev.ingot.engine.Settings;
import dev.ingot.runtime.memory.MemoryBudget;
import java.time.ZoneId;
import java.util.Objects;
import java.util.function.UnaryOperator;

/// Tables in memory, a pool of threads, a memory budget and a cache of compiled code, shared by its [Session]s.
/// Thread-safe. There is no database file: the tables go when the engine closes.
public final class Engine implements AutoCloseable {
    private final EngineState state;

    private Engine(EngineState state) {
        this.state = state;
    }

    /// Opens an engine with the default settings.
    public static Engine open() {
        return builder().open();
    }

    /// Starts choosing the settings of an engine.
    public static Builder builder() {
        HeadStart.begin();
        return new Builder();
    }

    /// The library's version, such as `0.1.0`.
    public static String version() {
        return Objects.requireNonNullElse(Engine.class.getPackage().getImplementationVersion(), "0.0.0-unpackaged");
    }

    /// Opens a session that starts with the settings that the engine was built with.
    public Session openSession() {
        return new Session(IngotException.guard(state::openSession));
    }

    /// The off-heap bytes that tables, running queries and unclosed results hold. Registered vectors do not count.
    public long memoryInUse() {
        return state.memoryInUse();
    }

    /// How many classes have been compiled for queries so far. A run that finds all its code in the cache adds none.
    public long compiledClasses() {
        return state.compiledClasses();
    }

    /// Forgets all compiled code, so that the next run of any query compiles again.
    public void clearCodeCache() {
        state.clearCodeCache();
    }

    /// The bytes of bytecode in the largest method that is cached, for tests to watch.
    int largestGeneratedMethod() {
        return state.largestGeneratedMethod();
    }

    /// For tests, which watch resources and make them fail.
    EngineState state() {
        return state;
    }

    /// Closes every session, which stops its queries, and frees the tables.
    @Override
    public void close() {
        state.close();
    }

    /// Collects settings. An unknown key or a bad value is refused at once, with an [IngotException].
    public static final class Builder {
        private Settings settings = Settings.DEFAULTS;

        private Builder() {}

        /// Sets any key that `SET` takes.
        public Builder set(String key, String value) {
            settings = IngotException.guard(() -> settings.with(key, value));
            return this;
        }

        /// The most threads that work on one query, the caller's included.
        public Builder threads(int count) {
            return set(Setting.THREADS.key(), Integer.toString(count));
        }

        /// The most off-heap memory for tables and queries together, such as `"4GB"`.
        public Builder memoryLimit(String size) {
            return set(Setting.MEMORY_LIMIT.key(), size);
        }

        /// The zone in which timestamps are read and shown; UTC unless set.
        public Builder timeZone(ZoneId zone) {
            return set(Setting.TIME_ZONE.key(), zone.getId());
        }

        /// Opens an engine with these settings, for the caller to close.
        public Engine open() {
            return open(UnaryOperator.identity());
        }

        /// For tests, which stand between the engine and its budget.
        Engine open(UnaryOperator<MemoryBudget> rationing) {
            return new Engine(new EngineState(settings, rationing));
        }
    }
}
