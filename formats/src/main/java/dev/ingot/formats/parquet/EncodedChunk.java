package dev.ingot.formats.parquet;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// What the footer and the page index will say of a chunk that has been encoded.
///
/// @param plainBytes its size before compression
/// @param distinct the entries of its dictionary, or 0 if it has none
record EncodedChunk(
        FileColumn.Leaf leaf,
        long bytes,
        long plainBytes,
        int distinct,
        boolean hasDifferences,
        @Nullable Extremes extremes,
        List<Page> pages) {
    /// A data page, with its extent counted from the start of the chunk.
    record Page(
            Extent extent,
            long firstRow,
            int entries,
            int nulls,
            @Nullable Extremes extremes) {
        boolean isAllNull() {
            return nulls == entries;
        }
    }
}
