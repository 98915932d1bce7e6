package dev.ingot.formats.parquet;

import dev.ingot.formats.file.FileErrors;
import dev.ingot.formats.parquet.ParquetScan.Morsel;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.filter.ScanFilter;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.vector.ColumnVector;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// One thread's reader. It cuts a morsel into batches that lie within one page of every column.
final class MorselReader implements BatchReader {
    private final List<Morsel> morsels;
    private final List<Integer> columns;
    private final int batchRows;
    private final PageInput input;
    private final ChunkReader.Buffers[] buffers;
    private final ChunkReader[] chunks;
    private final @Nullable ColumnVector[] decoded;

    /// The columns that a filter tests on their own, which it does once for each entry if it gets their codes.
    private final BitSet keepsCodes = new BitSet();

    private @Nullable Morsel morsel;
    private long first;
    private int rows;

    /// Where the next page of some column starts, or the morsel ends.
    private long boundary;

    MorselReader(List<Morsel> morsels, ScanRequest request, Allocator allocator) {
        this.morsels = morsels;
        this.columns = request.columns();
        this.batchRows = request.resources().batchRows();
        this.input = new PageInput(allocator);
        this.chunks = new ChunkReader[columns.size()];
        this.decoded = new ColumnVector[columns.size()];
        this.buffers = new ChunkReader.Buffers[columns.size()];
        Arrays.setAll(buffers, _ -> ChunkReader.Buffers.in(allocator));
        for (ScanFilter filter : request.filters()) {
            if (!(filter instanceof ScanFilter.CompareColumns)) {
                keepsCodes.set(filter.column());
            }
        }
    }

    @Override
    public void open(int number) {
        Morsel next = morsels.get(number);
        // Further on in the same row group, the dictionaries and the current pages still serve.
        boolean resumes = morsel != null && morsel.groupIndex() == next.groupIndex() && first + rows <= next.first();
        morsel = next;
        first = next.first();
        boundary = first;
        rows = 0;
        for (int column = 0; column < chunks.length && !resumes; column++) {
            FileColumn.Flat flat = next.group().flat(columns.get(column));
            try {
                chunks[column] = new ChunkReader(
                        next.group().file(), flat, next.group().chunk(columns.get(column)), input, buffers[column]);
            } catch (QueryException failure) {
                throw placed(column, failure);
            }
        }
    }

    @Override
    public int next() {
        long end = Objects.requireNonNull(morsel).end();
        first += rows;
        if (first == boundary && first < end) {
            boundary = end;
            for (int column = 0; column < chunks.length; column++) {
                try {
                    boundary = Math.min(boundary, chunks[column].seek(first));
                } catch (QueryException failure) {
                    throw placed(column, failure);
                }
            }
        }
        rows = (int) Math.min(batchRows, boundary - first);
        Arrays.fill(decoded, null);
        return rows;
    }

    @Override
    public ColumnVector column(int column, long selection, int count) {
        ColumnVector vector = decoded[column];
        if (vector == null) {
            try {
                vector = chunks[column].read(first, rows);
            } catch (QueryException failure) {
                throw placed(column, failure);
            }
            if (!keepsCodes.get(column) && Lookups.suit(vector, rows, count)) {
                vector = Lookups.values(vector, rows, buffers[column].placed());
            }
            decoded[column] = vector;
        }
        return vector;
    }

    void close() {
        input.close();
    }

    private QueryException placed(int column, QueryException failure) {
        return FileErrors.at(Objects.requireNonNull(morsel).group().place(columns.get(column)), failure);
    }
}
