package dev.ingot.runtime.source;

import java.io.IOException;

/// Encodes a query's rows into one file, in row order, on all the pipeline's threads.
public interface FileSink extends BatchSink {
    /// Gives the sink a way to resume the writers that it has told to wait. They are resumed once after this call.
    default void wakeWith(Runnable action) {}

    /// Writes what is left once every writer has finished, and gives the number of rows. The channel stays open.
    long finish() throws IOException;
}
