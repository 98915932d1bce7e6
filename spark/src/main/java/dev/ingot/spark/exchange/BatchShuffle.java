package dev.ingot.spark.exchange;

import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.spark.data.Inputs;
import dev.ingot.spark.data.Rdds;
import dev.ingot.spark.data.SparkTypes;
import dev.ingot.spark.data.Subclass;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.spark.PartitionIdPassthrough;
import org.apache.spark.RangePartitioner;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.codegen.LazilyGeneratedOrdering;
import org.apache.spark.sql.catalyst.plans.physical.HashPartitioning;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.catalyst.plans.physical.RangePartitioning;
import org.apache.spark.sql.execution.UnsafeRowSerializer;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.Product2;
import scala.Tuple2;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/// The work and the state of one [IngotShuffleExec].
final class BatchShuffle {
    static final Subclass<ShuffleExchangeExec> NODE =
            new Subclass<>(MethodHandles.lookup(), ShuffleExchangeExec.class, "ShuffleNode");

    private static final String ROWS = "numOutputRows";

    private final ShuffleExchangeExec plan;
    private final AtomicReference<scala.collection.immutable.Map<String, SQLMetric>> metrics = new AtomicReference<>();
    private @Nullable RDD<InternalRow> blocks;
    private @Nullable ShuffleDependency<Object, InternalRow, InternalRow> dependency;

    BatchShuffle(ShuffleExchangeExec plan) {
        this.plan = plan;
    }

    /// Spark's metrics count blocks, so one more counts rows.
    scala.collection.immutable.Map<String, SQLMetric> metrics(
            scala.collection.immutable.Map<String, SQLMetric> sparks) {
        return metrics.updateAndGet(known -> known != null
                ? known
                : sparks.$plus(
                        new Tuple2<>(ROWS, SQLMetrics.createMetric(plan.sparkContext(), "number of output rows"))));
    }

    /// The pairs of a partition and a block. Spark only asks this for its number of partitions.
    synchronized RDD<InternalRow> inputRDD() {
        if (blocks == null) {
            RowPlacement placement = placement();
            int partitions = plan.outputPartitioning().numPartitions();
            SQLMetric rows = plan.longMetric(ROWS);
            blocks = retyped(Inputs.<Product2<Object, InternalRow>>each(
                    plan.child(),
                    Product2.class,
                    (columns, opener) ->
                            Rdds.iterator(new ShuffleBlocks(columns, opener, placement, partitions, rows)::next)));
        }
        return blocks;
    }

    synchronized ShuffleDependency<Object, InternalRow, InternalRow> shuffleDependency() {
        if (dependency == null) {
            int partitions = plan.outputPartitioning().numPartitions();
            dependency = new ShuffleDependency<>(
                    BatchShuffle.<Product2<Object, InternalRow>>retyped(inputRDD()),
                    new PartitionIdPassthrough(partitions),
                    new UnsafeRowSerializer(1, plan.longMetric("dataSize")),
                    Option.empty(),
                    Option.empty(),
                    false,
                    ShuffleExchangeExec.createShuffleWriteProcessor(plan.metrics()),
                    ClassTag.Int(),
                    ClassTag.apply(InternalRow.class),
                    ClassTag.apply(InternalRow.class));
            plan.longMetric("numPartitions").set((long) partitions);
            DriverMetrics.post(plan, plan.longMetric("numPartitions"));
        }
        return dependency;
    }

    private RowPlacement placement() {
        Partitioning partitioning = plan.outputPartitioning();
        if (partitioning.numPartitions() == 1) {
            return new RowPlacement.Single();
        }
        if (partitioning instanceof RangePartitioning range) {
            return byRanges(range);
        }
        HashPartitioning hash = (HashPartitioning) partitioning;
        List<Column> columns = SparkTypes.columns(plan.output());
        List<Integer> keys = CollectionConverters.asJava(hash.expressions()).stream()
                .map(key -> plan.output().indexWhere(key::semanticEquals))
                .toList();
        return keys.stream().allMatch(key -> key >= 0 && !(columns.get(key).type() instanceof NestedType))
                ? new RowPlacement.ByColumns(keys, hash.numPartitions())
                : new RowPlacement.ByRows(Rdds.seq(List.of(hash.partitionIdExpression())), plan.output(), null);
    }

    /// With Spark's partitioner, which takes its bounds from a sample of the keys.
    private RowPlacement byRanges(RangePartitioning range) {
        Seq<Expression> keys = range.ordering().map(SortOrder::child).toList();
        Seq<Attribute> input = plan.output();
        RDD<Product2<InternalRow, Object>> sampled =
                Rdds.mapPartitions(plan.child().execute(), Product2.class, rows -> {
                    UnsafeProjection projection = UnsafeProjection.create(keys, input);
                    projection.initialize(TaskContext.getPartitionId());
                    return rows.map(row -> new Tuple2<>(projection.apply(row).copy(), null));
                });
        List<SortOrder> order = new ArrayList<>();
        for (SortOrder key : CollectionConverters.asJava(range.ordering())) {
            Expression field = new BoundReference(order.size(), key.dataType(), key.nullable());
            order.add(new SortOrder(field, key.direction(), key.nullOrdering(), Rdds.seq(List.of())));
        }
        return new RowPlacement.ByRows(
                keys,
                input,
                new RangePartitioner<>(
                        range.numPartitions(),
                        sampled,
                        true,
                        plan.conf().rangeExchangeSampleSizePerPartition(),
                        new LazilyGeneratedOrdering(Rdds.seq(order)),
                        ClassTag.apply(InternalRow.class)));
    }

    RDD<ColumnarBatch> decode(RDD<InternalRow> fetched) {
        StructType schema = plan.schema();
        return Rdds.mapPartitions(
                fetched, ColumnarBatch.class, rows -> ShuffleBlocks.read(rows, SparkTypes.columns(schema)));
    }

    @SuppressWarnings("unchecked")
    private static <T> RDD<T> retyped(RDD<?> rdd) {
        return (RDD<T>) rdd;
    }
}
