package dev.ingot.spark.exchange;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.partition.BatchScatter;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.spark.data.BatchStream;
import dev.ingot.spark.data.IngotBatch;
import dev.ingot.spark.host.TaskHost;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import scala.Product2;
import scala.Tuple2;

/// One task's batches, dealt out to partitions and encoded. Spark's shuffle takes each block for a row.
final class ShuffleBlocks {
    /// The least that a partition should collect before it is written, and the most that all may together.
    private static final long PARTITION_BYTES = 1 << 20;

    private static final long MOST_BYTES = 32 << 20;

    private final BatchStream input;
    private final Allocator allocator;
    private final RowPlacement.Placer placer;
    private final BatchScatter scatter;
    private final long numbers;
    private final SQLMetric rows;
    private final Queue<Product2<Object, InternalRow>> ready = new ArrayDeque<>();
    private boolean ended;

    ShuffleBlocks(
            List<Column> columns,
            Function<Allocator, BatchStream> opener,
            RowPlacement placement,
            int partitions,
            SQLMetric rows) {
        QueryResources task = TaskHost.current().resources();
        this.allocator = task.allocator().child();
        this.input = opener.apply(allocator);
        this.placer = placement.open(columns, allocator);
        this.numbers = allocator.allocate((long) task.batchRows() * Integer.BYTES);
        this.rows = rows;
        Blocks blocks = new Blocks(columns, allocator);
        scatter = new BatchScatter(
                Blocks.formats(columns),
                partitions,
                Math.min(partitions * PARTITION_BYTES, Math.min(MOST_BYTES, allocator.limit() / 8)),
                task.withAllocator(allocator),
                (partition, batch) -> ready.add(new Tuple2<>(partition, asRow(blocks.encode(batch)))));
    }

    /// The batches in the rows that a task of the next stage has fetched.
    static scala.collection.Iterator<ColumnarBatch> read(
            scala.collection.Iterator<InternalRow> fetched, List<Column> columns) {
        // Under a coalesce one task reads any number of partitions, so each frees its memory as it ends.
        Allocator allocator = TaskHost.current().resources().allocator().child();
        Blocks blocks = new Blocks(columns, allocator);
        BatchStream batches = () -> {
            if (!fetched.hasNext()) {
                allocator.close();
                return null;
            }
            // Spark's serializer reads each row into the start of an array.
            UnsafeRow row = (UnsafeRow) fetched.next();
            return blocks.decode((byte[]) row.getBaseObject(), row.getSizeInBytes());
        };
        return IngotBatch.iterator(batches, columns);
    }

    private static InternalRow asRow(byte[] block) {
        UnsafeRow row = new UnsafeRow(1);
        row.pointTo(block, block.length);
        return row;
    }

    /// The next block and its partition, or null after the last.
    @Nullable
    Product2<Object, InternalRow> next() {
        while (ready.isEmpty() && !ended) {
            Batch batch = input.next();
            if (batch == null) {
                scatter.flush();
                allocator.close();
                ended = true;
            } else {
                rows.add(batch.rows());
                placer.place(batch, numbers);
                scatter.add(batch, numbers);
            }
        }
        return ready.poll();
    }
}
