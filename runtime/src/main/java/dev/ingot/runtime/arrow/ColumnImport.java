package dev.ingot.runtime.arrow;

import dev.ingot.runtime.table.StoredColumn;
import dev.ingot.runtime.vector.ColumnFormat;

/// Reads one column of each of a caller's batches. Thread-safe.
interface ColumnImport {
    /// The type, encoding and dictionary with which compiled code sees the column.
    ColumnFormat layout();

    /// Checks and retains the vector of one batch.
    StoredColumn adopt(CheckedVector vector);
}
