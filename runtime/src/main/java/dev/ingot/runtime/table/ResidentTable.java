package dev.ingot.runtime.table;

import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.source.TableStatistics;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.vector.ColumnFormat;
import java.util.List;
import java.util.stream.IntStream;

/// A table whose rows lie in memory for as long as anyone holds a reference to it.
///
/// Its maker holds the first reference. A query takes one with [#retain()] and gives it back with [#close()], so that
/// dropping a table does not disturb those who are reading it.
public abstract class ResidentTable implements TableSource, AutoCloseable {
    private final List<Column> columns;
    private final List<RowGroup> groups;
    private final List<ColumnFormat> formats;
    private final TableStatistics statistics;
    private final References references;

    /// A table that runs `release` to free its rows.
    protected ResidentTable(List<Column> columns, SurveyedRows rows, Runnable release) {
        this.columns = List.copyOf(columns);
        this.groups = rows.groups();
        this.formats = IntStream.range(0, columns.size()).mapToObj(rows::format).toList();
        this.statistics = rows.statistics();
        this.references = new References(release);
    }

    /// Takes another reference, and says whether it could: it is too late once the last one has been closed.
    public final boolean retain() {
        return references.retain();
    }

    /// Gives back one reference.
    @Override
    public final void close() {
        references.release();
    }

    @Override
    public final List<Column> columns() {
        return columns;
    }

    @Override
    public final ColumnFormat format(int column) {
        return formats.get(column);
    }

    @Override
    public final long maxRows() {
        return statistics.rows();
    }

    @Override
    public final TableStatistics statistics() {
        return statistics;
    }

    @Override
    public final TableScan scan(ScanRequest request) {
        if (!references.isHeld()) {
            throw new IllegalStateException("the table has been freed");
        }
        return new RowGroupScan(groups, request);
    }
}
