package dev.ingot.spark.data;

import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.Selections;
import dev.ingot.spark.host.TaskHost;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/// What a task reads, as a [BatchStream]. Spark's rows and batches are copied, and Ingot's own are not.
public final class BatchStreams {
    private BatchStreams() {}

    static BatchStream ofTable(TableSource table, Allocator allocator) {
        TaskHost host = TaskHost.current();
        List<Integer> all = Lists.indexes(table.columns().size());
        TableScan scan =
                table.scan(new ScanRequest(all, List.of(), host.resources().withAllocator(allocator)));
        host.onClose(scan::close);
        BatchReader reader = scan.reader();
        return new BatchStream() {
            private int opened;

            @Override
            public @Nullable Batch next() {
                host.resources().cancellation().check();
                try {
                    int rows = opened == 0 ? 0 : reader.next();
                    for (; rows == 0 && opened < scan.morselCount(); rows = reader.next()) {
                        reader.open(opened++);
                    }
                    int count = rows;
                    return rows == 0
                            ? null
                            : new Batch(
                                    rows,
                                    all.stream()
                                            .map(column -> reader.column(column, Selections.IDENTITY, count))
                                            .toList());
                } catch (HostFailure failure) {
                    throw failure.<RuntimeException>rethrow();
                }
            }
        };
    }

    public static BatchStream ofRows(
            scala.collection.Iterator<InternalRow> rows, List<Column> columns, Allocator allocator) {
        RowImport buffer = new RowImport(columns, allocator);
        return () -> rows.hasNext() ? buffer.read(rows) : null;
    }

    public static BatchStream ofBatches(
            scala.collection.Iterator<ColumnarBatch> batches, List<Column> columns, Allocator allocator) {
        return new BatchStream() {
            private scala.collection.Iterator<InternalRow> rows = scala.collection.Iterator.empty();
            private @Nullable RowImport buffer;

            @Override
            public @Nullable Batch next() {
                while (!rows.hasNext()) {
                    if (!batches.hasNext()) {
                        return null;
                    }
                    ColumnarBatch batch = batches.next();
                    if (batch instanceof IngotBatch own) {
                        return own.batch();
                    }
                    rows = CollectionConverters.asScala(batch.rowIterator());
                }
                if (buffer == null) {
                    buffer = new RowImport(columns, allocator);
                }
                return buffer.read(rows);
            }
        };
    }
}
