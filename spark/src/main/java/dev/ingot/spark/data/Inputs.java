package dev.ingot.spark.data;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.type.Column;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.InputAdapter;
import org.apache.spark.sql.execution.RowToColumnarExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.WholeStageCodegenExec;
import org.apache.spark.sql.execution.adaptive.AQEShuffleReadExec;
import org.apache.spark.sql.execution.adaptive.ShuffleQueryStageExec;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.math.BigInt;

/// Any of Spark's plans as an input to Ingot's.
public final class Inputs {
    /// Where nothing is known of a partition, it is taken to be neither tiny nor huge.
    private static final long GUESSED_ROWS = 1 << 20;

    private Inputs() {}

    /// One table for each of the plan's partitions, to be scanned once.
    public static RDD<TableSource> of(SparkPlan plan) {
        SparkPlan input = withoutTransitions(plan);
        if (input instanceof SourcePlan source) {
            return source.sources();
        }
        long rows = rowsPerPartition(input);
        return each(
                input,
                TableSource.class,
                (columns, opener) -> scala.collection.Iterator.single(new StreamSource(columns, rows, opener)));
    }

    /// Known of a shuffle that adaptive execution has run.
    private static long rowsPerPartition(SparkPlan plan) {
        SparkPlan written = plan instanceof AQEShuffleReadExec read ? read.child() : plan;
        if (written instanceof ShuffleQueryStageExec stage && stage.isMaterialized()) {
            Option<BigInt> rows = stage.getRuntimeStatistics().rowCount();
            int partitions = plan instanceof AQEShuffleReadExec read
                    ? read.partitionSpecs().size()
                    : stage.shuffle().numPartitions();
            if (rows.isDefined()) {
                return Math.ceilDiv(rows.get().longValue(), Math.max(1, partitions));
            }
        }
        return GUESSED_ROWS;
    }

    /// What a task makes of all the batches of its partition.
    public interface StreamFunction<R> extends Serializable {
        scala.collection.Iterator<R> apply(List<Column> columns, Function<Allocator, BatchStream> opener);
    }

    public static <R> RDD<R> each(SparkPlan plan, Class<? super R> result, StreamFunction<R> function) {
        SparkPlan input = withoutTransitions(plan);
        StructType schema = input.schema();
        if (input instanceof SourcePlan source) {
            return Rdds.mapPartitions(source.sources(), result, tables -> {
                TableSource table = tables.next();
                return function.apply(table.columns(), allocator -> BatchStreams.ofTable(table, allocator));
            });
        }
        if (input.supportsColumnar()) {
            return Rdds.mapPartitions(input.executeColumnar(), result, batches -> {
                List<Column> columns = SparkTypes.columns(schema);
                return function.apply(columns, allocator -> BatchStreams.ofBatches(batches, columns, allocator));
            });
        }
        return Rdds.mapPartitions(input.execute(), result, rows -> {
            List<Column> columns = SparkTypes.columns(schema);
            return function.apply(columns, allocator -> BatchStreams.ofRows(rows, columns, allocator));
        });
    }

    /// Spark puts these between operators of rows and of columns, and around the ones that it compiles together.
    public static SparkPlan withoutTransitions(SparkPlan plan) {
        return switch (plan) {
            case ColumnarToRowExec rows -> withoutTransitions(rows.child());
            case RowToColumnarExec columns -> withoutTransitions(columns.child());
            case InputAdapter adapter -> withoutTransitions(adapter.child());
            case WholeStageCodegenExec stage
            when stage.child() instanceof ColumnarToRowExec -> withoutTransitions(stage.child());
            default -> plan;
        };
    }
}
