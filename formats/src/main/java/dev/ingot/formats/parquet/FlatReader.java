package dev.ingot.formats.parquet;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.vector.ColumnVector;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Reads a column, or a field of a struct, that has one entry for each row, in batches that lie within one page.
final class FlatReader implements ColumnReader {
    private final FileColumn.Leaf leaf;
    private final boolean keepsCodes;
    private final PageInput input;
    private final LeafBuffers buffers;
    private @Nullable ChunkReader chunk;

    /// @param keepsCodes whether codes will save work, as they do for a filter, and for grouping or storing strings
    FlatReader(FileColumn.Leaf leaf, boolean keepsCodes, PageInput input, Allocator allocator) {
        this.leaf = leaf;
        this.keepsCodes = keepsCodes;
        this.input = input;
        this.buffers = new LeafBuffers(allocator);
    }

    @Override
    public void open(RowGroup group) {
        chunk = new ChunkReader(leaf, group.chunk(leaf), input, buffers);
    }

    @Override
    public long seek(long row) {
        return Objects.requireNonNull(chunk).seek(row);
    }

    @Override
    public ColumnVector read(long first, int rows, long selection, int count) {
        ColumnVector vector = Objects.requireNonNull(chunk).read(first, rows);
        return !keepsCodes && Lookups.suit(vector, rows, count) ? Lookups.values(vector, rows, buffers.placed) : vector;
    }
}
