package dev.ingot.runtime.scan;

import dev.ingot.runtime.filter.BoundFilters;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.vector.ColumnFormat;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One pass over a source, with the request's filters applied. Closing it frees its buffers, so it is closed after the
/// last use of any cursor.
public final class FilteredScan implements AutoCloseable {
    private final List<ColumnFormat> formats = new ArrayList<>();
    private final Allocator allocator;
    private final int batchRows;
    private final @Nullable BoundFilters filters;
    private final TableScan scan;

    public FilteredScan(TableSource source, ScanRequest request) {
        for (int column : request.columns()) {
            formats.add(source.format(column));
        }
        allocator = request.resources().allocator().child();
        batchRows = request.resources().batchRows();
        filters = request.filters().isEmpty() ? null : new BoundFilters(request.filters(), formats, allocator);
        scan = source.scan(request);
    }

    public int morselCount() {
        return scan.morselCount();
    }

    /// A cursor for one thread. Any thread may ask for one.
    public ScanCursor cursor() {
        BatchReader reader = scan.reader();
        return new ScanCursor(
                reader,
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
