package dev.ingot.codegen.pipeline;

import dev.ingot.codegen.program.Workspace;

/// Where a pipeline's rows come from, in morsels.
public interface Source extends AutoCloseable {
    int morselCount();

    /// Whether some rows of a batch may not be selected.
    default boolean isFiltered() {
        return false;
    }

    /// A feed for one thread, whose batches are those of the morsel that it last opened.
    MorselFeed feed(Workspace workspace);

    @Override
    default void close() {}

    abstract class MorselFeed extends Feed {
        public abstract void open(int morsel);
    }
}
