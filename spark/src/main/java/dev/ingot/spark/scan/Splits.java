package dev.ingot.spark.scan;

import dev.ingot.formats.file.FileTableScan;
import dev.ingot.formats.file.Member;
import dev.ingot.formats.file.MergedStatistics;
import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.source.TableStatistics;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.ColumnVector;
import java.util.List;
import org.apache.spark.sql.execution.metric.SQLMetric;

/// A task's splits as one table.
///
/// @param rows counts what its scans give, before any filter
record Splits(List<Column> columns, List<Member> members, SQLMetric rows) implements TableSource {
    @Override
    public ColumnFormat format(int column) {
        return ColumnFormat.plain(columns.get(column).type());
    }

    @Override
    public long maxRows() {
        return members.stream()
                .mapToLong(member -> member.source().maxRows())
                .reduce(0, (sum, more) -> sum + Math.min(more, Long.MAX_VALUE - sum));
    }

    @Override
    public TableStatistics statistics() {
        return MergedStatistics.of(columns, members);
    }

    @Override
    public boolean isRepeatable() {
        return members.stream().allMatch(member -> member.source().isRepeatable());
    }

    @Override
    public TableScan scan(ScanRequest request) {
        TableScan scan = new FileTableScan(columns, members, request);
        return new TableScan() {
            @Override
            public int morselCount() {
                return scan.morselCount();
            }

            @Override
            public BatchReader reader() {
                return counting(scan.reader());
            }

            @Override
            public void close() {
                scan.close();
            }
        };
    }

    private BatchReader counting(BatchReader reader) {
        return new BatchReader() {
            @Override
            public void open(int morsel) {
                reader.open(morsel);
            }

            @Override
            public int next() {
                int count = reader.next();
                rows.add(count);
                return count;
            }

            @Override
            public ColumnVector column(int column, long selection, int count) {
                return reader.column(column, selection, count);
            }
        };
    }
}
