package dev.ingot.formats.parquet;

import org.jspecify.annotations.Nullable;

/// One leaf's share of a [Slice], off the heap.
///
/// @param count how many entries there are, with or without a value
/// @param repetitions a level of one byte for each entry, or 0 if the leaf is not repeated
/// @param definitions likewise, or 0 if every entry has a value
/// @param values in the PLAIN encoding, except that a boolean takes a byte
/// @param extremes null if there is no value, or the values have no bounds that a reader can use
record Entries(
        int count,
        long repetitions,
        long definitions,
        int valueCount,
        long values,
        long valueBytes,
        @Nullable Extremes extremes) {}
