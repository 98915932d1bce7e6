package dev.ingot.spark.exchange;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.Selections;
import dev.ingot.spark.data.IngotBatch;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.Partitioner;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/// Gives each row the partition that Spark would. It is made on the driver, and travels to the tasks.
sealed interface RowPlacement extends Serializable {
    /// For one task.
    interface Placer {
        /// Writes an `int` for each row.
        void place(Batch batch, long numbers);
    }

    Placer open(List<Column> columns, Allocator allocator);

    record Single() implements RowPlacement {
        @Override
        public Placer open(List<Column> columns, Allocator allocator) {
            return (_, _) -> {};
        }
    }

    /// By the hash of some columns that are not nested, a column at a time.
    record ByColumns(List<Integer> keys, int partitions) implements RowPlacement {
        @Override
        public Placer open(List<Column> columns, Allocator allocator) {
            return new ColumnHashes(keys, partitions, columns, allocator);
        }
    }

    /// By Spark's own code, a row at a time.
    ///
    /// @param partitioner of the rows of `keys`; without one, the only key is the partition's number
    record ByRows(
            Seq<Expression> keys,
            Seq<Attribute> input,
            @Nullable Partitioner partitioner) implements RowPlacement {
        @Override
        public Placer open(List<Column> columns, Allocator allocator) {
            UnsafeProjection projection = UnsafeProjection.create(keys, input);
            projection.initialize(TaskContext.getPartitionId());
            IngotBatch view = new IngotBatch(columns);
            return (batch, numbers) -> {
                view.show(batch);
                for (int row = 0; row < batch.rows(); row++) {
                    UnsafeRow key = projection.apply(view.getRow(row));
                    Selections.put(numbers, row, partitioner == null ? key.getInt(0) : partitioner.getPartition(key));
                }
            };
        }
    }
}
