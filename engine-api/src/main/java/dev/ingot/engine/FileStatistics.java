package dev.ingot.engine;

import dev.ingot.planner.catalog.FileLocation;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.source.ColumnStatistics;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.source.TableStatistics;
import dev.ingot.runtime.table.Survey;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.vector.ColumnFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// What ANALYZE TABLE has measured of files, which says far more than their footers. Thread-safe.
///
/// The figures only steer planning, so those of a file that has since been rewritten can cost time but never change an
/// answer. They are set aside once its columns or its number of rows differ.
final class FileStatistics {
    private record Measured(List<Column> columns, long rows, List<ColumnStatistics> statistics) {}

    private final Map<FileLocation, Measured> measured = new ConcurrentHashMap<>();

    void measure(FileLocation location, TableSource source, QueryResources resources) {
        List<ColumnStatistics> statistics = Survey.analyze(source, resources).columns();
        measured.put(location, new Measured(source.columns(), source.maxRows(), statistics));
    }

    /// The source, with its measured statistics if it has any.
    TableSource attach(FileLocation location, TableSource source) {
        Measured known = measured.get(location);
        return known != null
                        && known.rows() == source.maxRows()
                        && known.columns().equals(source.columns())
                ? new Analyzed(source, known.statistics())
                : source;
    }

    private record Analyzed(TableSource source, List<ColumnStatistics> measured) implements TableSource {
        @Override
        public List<Column> columns() {
            return source.columns();
        }

        @Override
        public ColumnFormat format(int column) {
            return source.format(column);
        }

        @Override
        public long maxRows() {
            return source.maxRows();
        }

        @Override
        public TableStatistics statistics() {
            TableStatistics claimed = source.statistics();
            return new TableStatistics(claimed.rows(), claimed.exact(), measured);
        }

        @Override
        public TableScan scan(ScanRequest request) {
            return source.scan(request);
        }

        @Override
        public TableSource needingOnly(long rows) {
            return new Analyzed(source.needingOnly(rows), measured);
        }
    }
}
