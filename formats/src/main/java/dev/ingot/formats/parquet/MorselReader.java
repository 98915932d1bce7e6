package dev.ingot.formats.parquet;

import dev.ingot.formats.file.FileErrors;
import dev.ingot.formats.parquet.ParquetScan.Morsel;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.filter.ScanFilter;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.ColumnVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// One thread's reader. It cuts a morsel into batches that lie within one page of every flat column, and leaves out the
/// rows that the page index excludes.
final class MorselReader implements BatchReader {
    private final Footer footer;
    private final List<Morsel> morsels;
    private final Predicate<RowGroup> wanted;
    private final List<Integer> columns;
    private final int batchRows;
    private final PageInput input;
    private final ColumnReader[] readers;
    private final @Nullable ColumnVector[] decoded;

    /// For each column, the filters that test it alone.
    private final List<List<ScanFilter>> filters = new ArrayList<>();

    /// The runs of rows ahead that cannot pass the filters. They may overlap.
    private final Queue<Range> excluded = new PriorityQueue<>(Comparator.comparingLong(Range::min));

    private @Nullable Morsel morsel;
    private long first;
    private int rows;

    /// Where the next page of some column or the next excluded run starts, or the morsel ends.
    private long boundary;

    MorselReader(
            Footer footer, List<Morsel> morsels, Predicate<RowGroup> wanted, ScanRequest request, Allocator allocator) {
        this.footer = footer;
        this.morsels = morsels;
        this.wanted = wanted;
        this.columns = request.columns();
        this.batchRows = request.resources().batchRows();
        this.input = new PageInput(footer.file(), allocator, request.resources().cancellation());
        this.decoded = new ColumnVector[columns.size()];
        columns.forEach(_ -> filters.add(new ArrayList<>()));
        for (ScanFilter filter : request.filters()) {
            if (!(filter instanceof ScanFilter.CompareColumns)) {
                filters.get(filter.column()).add(filter);
            }
        }
        this.readers = new ColumnReader[columns.size()];
        Arrays.setAll(readers, column -> switch (footer.readable(columns.get(column))) {
            case FileColumn.Leaf leaf ->
                new FlatReader(
                        leaf,
                        !filters.get(column).isEmpty() || leaf.type().carrier() == Carrier.BYTES,
                        input,
                        allocator);
            case FileColumn nested -> new NestedReader((FileColumn.Group) nested, input, allocator);
        });
    }

    @Override
    public void open(int number) {
        Morsel next = morsels.get(number);
        RowGroup group = next.group();
        // Further on in the same row group, the dictionaries and the current pages still serve.
        boolean resumes = morsel != null && morsel.group().number() == group.number() && first + rows <= next.first();
        morsel = next;
        first = next.first();
        boundary = first;
        rows = 0;
        if (!wanted.test(group)) {
            first = next.end();
            boundary = first;
            return;
        }
        if (resumes) {
            return;
        }
        excluded.clear();
        for (int column = 0; column < readers.length; column++) {
            try {
                readers[column].open(group);
                if (!filters.get(column).isEmpty()
                        && footer.stored().get(columns.get(column)) instanceof FileColumn.Leaf leaf) {
                    excluded.addAll(PageIndex.excluded(group, leaf, filters.get(column), input));
                }
            } catch (QueryException failure) {
                throw placed(column, failure);
            }
        }
    }

    @Override
    public int next() {
        first += rows;
        if (first == boundary) {
            findBoundary(Objects.requireNonNull(morsel).end());
        }
        rows = (int) Math.min(batchRows, boundary - first);
        Arrays.fill(decoded, null);
        return rows;
    }

    private void findBoundary(long end) {
        while (first < end && !excluded.isEmpty() && excluded.element().min() <= first) {
            long after = excluded.element().max() + 1;
            first = Math.clamp(after, first, end);
            if (after <= end) {
                excluded.remove();
            }
        }
        boundary = first == end || excluded.isEmpty()
                ? end
                : Math.min(end, excluded.element().min());
        for (int column = 0; column < readers.length && first < end; column++) {
            try {
                boundary = Math.min(boundary, readers[column].seek(first));
            } catch (QueryException failure) {
                throw placed(column, failure);
            }
        }
    }

    @Override
    public ColumnVector column(int column, long selection, int count) {
        ColumnVector vector = decoded[column];
        if (vector == null) {
            try {
                vector = readers[column].read(first, rows, selection, count);
            } catch (QueryException failure) {
                throw placed(column, failure);
            }
            decoded[column] = vector;
        }
        return vector;
    }

    void close() {
        input.close();
    }

    private QueryException placed(int column, QueryException failure) {
        return FileErrors.at(
                footer.file().name() + ", row group "
                        + Objects.requireNonNull(morsel).group().number() + ", column "
                        + footer.columns().get(columns.get(column)).name(),
                failure);
    }
}
