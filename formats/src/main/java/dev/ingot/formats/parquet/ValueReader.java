package dev.ingot.formats.parquet;

import dev.ingot.formats.file.FileErrors;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.vector.ColumnVector;

/// The values of one page that are not NULL, in order.
interface ValueReader {
    void skip(int count);

    /// The next values, valid until the next call.
    ColumnVector read(int count);

    static QueryException tooFew() {
        return FileErrors.damaged("a page ends before its last value");
    }
}
