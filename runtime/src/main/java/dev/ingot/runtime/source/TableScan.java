package dev.ingot.runtime.source;

import dev.ingot.runtime.filter.Zone;

/// One pass over a source, cut into morsels that threads take in any order. Morsels are numbered in row order.
/// Its memory comes from the request's allocator, and goes when that closes.
public interface TableScan extends AutoCloseable {
    int morselCount();

    /// What is known, without reading it, of a column in some run of rows where the morsel starts.
    default Zone zoneAtStart(int morsel, int column) {
        return Zone.UNKNOWN;
    }

    /// A reader for one thread.
    BatchReader reader();

    /// Releases what is not memory, such as open files.
    @Override
    default void close() {}
}
