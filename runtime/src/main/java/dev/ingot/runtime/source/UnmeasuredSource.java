package dev.ingot.runtime.source;

import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.vector.ColumnFormat;
import java.util.List;

/// A source of which nothing is known but its columns and about how many rows it has.
public abstract class UnmeasuredSource implements TableSource {
    /// More rows than any scan gets through, with room to add up those of many sources.
    protected static final long ANY_NUMBER_OF_ROWS = 1L << 48;

    private final List<Column> columns;
    private final TableStatistics statistics;

    protected UnmeasuredSource(List<Column> columns, long rows, boolean exact) {
        this.columns = List.copyOf(columns);
        this.statistics = TableStatistics.ofRows(rows, exact, columns.size());
    }

    @Override
    public final List<Column> columns() {
        return columns;
    }

    @Override
    public final ColumnFormat format(int column) {
        return ColumnFormat.plain(columns.get(column).type());
    }

    @Override
    public final long maxRows() {
        return statistics.exact() ? statistics.rows() : ANY_NUMBER_OF_ROWS;
    }

    @Override
    public final TableStatistics statistics() {
        return statistics;
    }
}
