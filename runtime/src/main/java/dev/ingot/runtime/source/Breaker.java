package dev.ingot.runtime.source;

/// A sink that ends a pipeline by keeping its rows, for later pipelines to scan.
public interface Breaker extends BatchSink {
    /// Completes the work, in parallel, once every writer has finished. The rows last until the query ends.
    TableSource finish();
}
