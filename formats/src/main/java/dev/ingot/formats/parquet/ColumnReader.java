package dev.ingot.formats.parquet;

import dev.ingot.runtime.vector.ColumnVector;

/// Reads one top-level column for one thread, going forward through each row group that it is given.
interface ColumnReader {
    void open(RowGroup group);

    /// Moves on to `row`, and returns the row that a batch which starts there must end by.
    long seek(long row);

    /// `rows` rows from `first` on, of which only the selected are needed.
    ColumnVector read(long first, int rows, long selection, int count);
}
