package dev.ingot.jmh.tpch;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An engine with the tables ready.
interface Contender extends AutoCloseable {
    /// What came of a trial.
    sealed interface Outcome extends Serializable {}

    /// The rows, and the time from the SQL text to the last cell of the last.
    record Finished(long nanos, List<List<@Nullable Object>> rows) implements Outcome {}

    record Failed(String reason) implements Outcome {}

    /// What it took to make the tables ready.
    ///
    /// @param nanos 0 if the work was done ahead and kept
    /// @param bytes as the engine counts its own memory, or the size of its file
    record Load(long nanos, long bytes) {}

    Outcome run(Trial trial);

    Load load();

    @Override
    void close();
}
