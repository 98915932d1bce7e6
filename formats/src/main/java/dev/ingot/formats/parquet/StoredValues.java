package dev.ingot.formats.parquet;

import dev.ingot.runtime.exec.QueryResources;

/// The values of one page that are not NULL, whatever their encoding, as their physical type has them.
interface StoredValues {
    /// The address of the next values, end to end: views for BYTE_ARRAY, and a byte each for BOOLEAN. They lie in a
    /// [Buffer], until the next call.
    long read(int count);

    default void skip(int count) {
        for (int left = count; left > 0; left -= QueryResources.MAX_BATCH_ROWS) {
            read(Math.min(left, QueryResources.MAX_BATCH_ROWS));
        }
    }
}
