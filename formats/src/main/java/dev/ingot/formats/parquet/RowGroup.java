package dev.ingot.formats.parquet;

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

    Zone zone(FileColumn column) {
        return column instanceof FileColumn.Leaf leaf ? chunk(leaf).statistics().zone(leaf, rows) : Zone.UNKNOWN;
    }
}
