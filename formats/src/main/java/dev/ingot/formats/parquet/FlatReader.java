package dev.ingot.formats.parquet;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Dictionary;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.EntryLookup;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Reads a column, or a field of a struct, that has one entry for each row, in batches that lie within one page.
final class FlatReader implements ColumnReader {
    private final FileColumn.Leaf leaf;
    private final boolean keepsCodes;
    private final PageInput input;
    private final LeafBuffers buffers;
    private @Nullable ChunkReader chunk;

    /// @param keepsCodes whether a filter tests the column, which it does once for each entry if it gets codes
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
        // With every row wanted, a decoder looks strings up as quickly, and whoever stores them prefers their codes.
        Dictionary dictionary = vector.dictionary();
        boolean wholeStrings =
                count == rows && dictionary != null && dictionary.entries().encoding() == Encoding.VIEWS;
        return !keepsCodes && !wholeStrings && EntryLookup.suits(vector, rows, count)
                ? EntryLookup.values(vector, rows, buffers.placed::reserve)
                : vector;
    }
}
