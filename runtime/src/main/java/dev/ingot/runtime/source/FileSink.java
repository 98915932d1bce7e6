package dev.ingot.runtime.source;

import java.io.IOException;

/// Encodes a query's rows into one file, in row order, on all the pipeline's threads.
public interface FileSink extends BatchSink {
    /// Writes what is left once every writer has finished, and gives the number of rows. The channel stays open.
    long finish() throws IOException;
}
