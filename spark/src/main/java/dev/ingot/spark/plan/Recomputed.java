package dev.ingot.spark.plan;

import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.source.TableStatistics;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.vector.ColumnFormat;
import java.util.List;
import java.util.function.Supplier;

/// A task's partition of an input, which Spark computes afresh for each scan after the first. A stage that turns out
/// not to fit in memory reads its input again, and Spark's iterators can be read only once.
final class Recomputed implements TableSource {
    private final Supplier<TableSource> partition;
    private final TableSource first;
    private boolean scanned;

    Recomputed(Supplier<TableSource> partition) {
        this.partition = partition;
        this.first = partition.get();
    }

    @Override
    public TableScan scan(ScanRequest request) {
        TableSource source = scanned ? partition.get() : first;
        scanned = true;
        return source.scan(request);
    }

    @Override
    public List<Column> columns() {
        return first.columns();
    }

    @Override
    public ColumnFormat format(int column) {
        return first.format(column);
    }

    @Override
    public long maxRows() {
        return first.maxRows();
    }

    @Override
    public TableStatistics statistics() {
        return first.statistics();
    }
}
