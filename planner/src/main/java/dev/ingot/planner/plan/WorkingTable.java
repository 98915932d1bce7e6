package dev.ingot.planner.plan;

import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.source.TableStatistics;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.vector.ColumnFormat;
import java.util.List;

/// Stands in a plan for the latest level of a [Recursion]. It is known by its identity, and has no rows of its own.
public final class WorkingTable implements TableSource {
    /// It is read at every level. Taking it to be large makes joins build on their other side, which is done once.
    private static final long ASSUMED_ROWS = 100_000_000;

    private final List<Column> columns;

    public WorkingTable(List<Column> columns) {
        this.columns = columns;
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public ColumnFormat format(int column) {
        return ColumnFormat.plain(columns.get(column).type());
    }

    @Override
    public long maxRows() {
        return Long.MAX_VALUE;
    }

    @Override
    public TableStatistics statistics() {
        return TableStatistics.ofRows(ASSUMED_ROWS, false, columns.size());
    }

    @Override
    public TableScan scan(ScanRequest request) {
        throw new IllegalStateException("a working table was scanned outside its recursion");
    }
}
