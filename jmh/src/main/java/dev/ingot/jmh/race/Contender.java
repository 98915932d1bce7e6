package dev.ingot.jmh.race;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An engine with the tables ready.
public interface Contender extends AutoCloseable {
    /// What came of a trial.
    sealed interface Outcome extends Serializable {}

    /// The rows, and the time from the SQL text to the last cell of the last.
    ///
    /// @param compiledClasses how many pipelines Ingot had to compile for it
    record Finished(long nanos, List<List<@Nullable Object>> rows, long compiledClasses) implements Outcome {}

    /// The query was planned and not run.
    record Planned(long nanos) implements Outcome {}

    /// The run took too long and was cancelled.
    record Stopped() implements Outcome {}

    record Failed(String reason) implements Outcome {}

    /// What it took to make the tables ready.
    ///
    /// @param nanos 0 if the work was done ahead and kept
    /// @param bytes as the engine counts its own memory, or the size of its file
    record Load(long nanos, long bytes) {
        public static final Load NONE = new Load(0, 0);
    }

    Outcome run(Trial trial);

    default Load load() {
        return Load.NONE;
    }

    @Override
    default void close() {}
}
