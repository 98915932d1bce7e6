package dev.ingot.runtime.scan;

import dev.ingot.runtime.filter.BoundFilters;
import dev.ingot.runtime.filter.Cutoff;
import dev.ingot.runtime.filter.ScanFilter;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.vector.ColumnFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/// One pass over a source, with the request's filters applied. Closing it frees its buffers, so it is closed after the
/// last use of any cursor.
public final class FilteredScan implements AutoCloseable {
    private final List<ColumnFormat> formats = new ArrayList<>();
    private final Allocator allocator;
    private final int batchRows;
    private final @Nullable BoundFilters filters;
    private final TableScan scan;
    private final boolean backwards;

    public FilteredScan(TableSource source, ScanRequest request) {
        for (int column : request.columns()) {
            formats.add(source.format(column));
        }
        allocator = request.resources().allocator().child();
        batchRows = request.resources().batchRows();
        filters = request.filters().isEmpty() ? null : new BoundFilters(request.filters(), formats, allocator);
        scan = source.scan(request);
        backwards = isBestLast(scan, request.filters());
    }

    /// Whether a top-N's rows lie towards the end, as the latest of a log do. Its cutoff would rule out nothing if they
    /// were read last, and it is the one reader to which the order of rows means nothing.
    private static boolean isBestLast(TableScan scan, List<ScanFilter> filters) {
        int last = scan.morselCount() - 1;
        for (ScanFilter filter : filters) {
            if (last > 0 && filter instanceof ScanFilter.WithinCutoff(int column, Cutoff cutoff)) {
                return cutoff.prefers(scan.zoneAtStart(last, column), scan.zoneAtStart(0, column));
            }
        }
        return false;
    }

    public int morselCount() {
        return scan.morselCount();
    }

    /// A cursor for one thread. Any thread may ask for one.
    public ScanCursor cursor() {
        BatchReader reader = scan.reader();
        return new ScanCursor(
                reader,
                backwards ? morsel -> scan.morselCount() - 1 - morsel : IntUnaryOperator.identity(),
                new ReaderColumns(reader, formats, allocator, batchRows),
                filters == null ? null : filters.chain(batchRows));
    }

    @Override
    public void close() {
        try (allocator) {
            scan.close();
        }
    }
}
