package dev.ingot.runtime.source;

import dev.ingot.runtime.vector.ColumnVector;

/// Reads morsels a batch at a time, and each column of a batch only when it is asked for.
public interface BatchReader {
    void open(int morsel);

    /// Moves to the morsel's next batch and returns its rows, at most [QueryResources#batchRows()]; 0 at the end.
    int next();

    /// A column of the current batch, valid until the next. It may come in any encoding that suits its type, with or
    /// without a dictionary, and need not be in the source's [ColumnFormat].
    ///
    /// Only the `count` rows in `selection` are needed. A later call for the same batch asks for some of those.
    ColumnVector column(int column, long selection, int count);
}
