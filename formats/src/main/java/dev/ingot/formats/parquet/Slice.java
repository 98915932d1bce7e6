package dev.ingot.formats.parquet;

import java.util.List;

/// Some thousands of whole rows that wait to be encoded. Pages and row groups are made of whole slices.
///
/// @param block holds the levels and values of all leaves
/// @param bytes what it costs to keep, on the heap and off it
record Slice(int rows, long block, long bytes, List<Entries> leaves) {}
