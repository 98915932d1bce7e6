package dev.ingot.runtime.source;

import dev.ingot.runtime.exec.Progress;
import dev.ingot.runtime.vector.Batch;

/// Where a pipeline's rows go. Each thread writes through a [Writer] of its own.
public interface BatchSink {
    Writer writer();

    /// Whether batches may come in any encoding that suits their types, as a source's do, which spares decoding them.
    default boolean takesAnyEncoding() {
        return false;
    }

    /// Takes one thread's batches, in the formats that the sink was made for.
    interface Writer {
        /// Starts a morsel. Positions count from 0 in row order, without gaps over all writers, and rise for each.
        default void beginMorsel(int position) {}

        /// Takes a batch of at least one row. Its memory is reused afterwards, bar strings that are guaranteed stable.
        void accept(Batch batch);

        default void endMorsel() {}

        /// Asked before each batch: whether to go on, to wait until the job is woken, or to give this writer no more.
        default Progress demand() {
            return Progress.MORE;
        }

        /// Called once, on the writer's last turn, unless the query fails.
        default void finish() {}
    }
}
