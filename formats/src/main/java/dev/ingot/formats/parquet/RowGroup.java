package dev.ingot.formats.parquet;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.filter.Zone;
import java.util.List;

/// A row group of a file, as its footer describes it.
///
/// @param number its place in the file, from 0
/// @param chunks one for each leaf of the schema
record RowGroup(int number, long rows, List<Chunk> chunks) {
    Chunk chunk(FileColumn.Leaf leaf) {
        return chunks.get(leaf.index());
    }

    /// The place in the file that is halfway through its pages.
    long middle() {
        if (chunks.isEmpty() || chunks.stream().anyMatch(Chunk::elsewhere)) {
            throw QueryException.unsupported("splitting a file whose pages are encrypted or lie elsewhere");
        }
        return chunks.getFirst().pages().start()
                + chunks.stream().mapToLong(chunk -> chunk.pages().bytes()).sum() / 2;
    }

    Zone zone(FileColumn column) {
        return column instanceof FileColumn.Leaf leaf ? chunk(leaf).statistics().zone(leaf, rows) : Zone.UNKNOWN;
    }
}
