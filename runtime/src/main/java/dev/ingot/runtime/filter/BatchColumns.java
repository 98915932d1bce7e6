package dev.ingot.runtime.filter;

import dev.ingot.runtime.vector.ColumnVector;

/// The columns of the batch that is being filtered. Only the selected rows of each need be right.
public interface BatchColumns {
    /// A column in whatever encoding the source has it.
    ColumnVector stored(int column, long selection, int count);

    /// A column in its [dev.ingot.runtime.vector.ColumnFormat], in which numbers have no dictionary.
    ColumnVector decoded(int column, long selection, int count);
}
