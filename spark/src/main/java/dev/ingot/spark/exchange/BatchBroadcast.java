package dev.ingot.spark.exchange;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.spark.data.BatchStream;
import dev.ingot.spark.data.Inputs;
import dev.ingot.spark.data.Rdds;
import dev.ingot.spark.data.Subclass;
import dev.ingot.spark.host.TaskHost;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.spark.SparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeExec;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeExec$;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.jdk.javaapi.CollectionConverters;
import scala.jdk.javaapi.FutureConverters;
import scala.reflect.ClassTag;

/// The work and the state of one [IngotBroadcastExec].
final class BatchBroadcast {
    static final Subclass<BroadcastExchangeExec> NODE =
            new Subclass<>(MethodHandles.lookup(), BroadcastExchangeExec.class, "BroadcastNode");

    private final BroadcastExchangeExec plan;
    private @Nullable CompletableFuture<Broadcast<Object>> table;
    private @Nullable Broadcast<Object> relation;

    BatchBroadcast(BroadcastExchangeExec plan) {
        this.plan = plan;
    }

    /// The same rows in Spark's form, which is built and sent only if its joins or its partition pruning ask.
    synchronized Broadcast<Object> relation(Broadcast<BroadcastTable> rows) {
        if (relation == null) {
            relation = plan.sparkContext().broadcast(rows.value().toRelation(plan.mode()), ClassTag.Any());
        }
        return relation;
    }

    synchronized CompletableFuture<Broadcast<Object>> table() {
        if (table == null) {
            table = SQLExecution.withThreadLocalCaptured(
                    plan.session(), BroadcastExchangeExec$.MODULE$.executionContext(), this::collectAndSend);
        }
        return table;
    }

    scala.concurrent.Future<Broadcast<Object>> completion() {
        CompletableFuture<Broadcast<Object>> outcome = new CompletableFuture<>();
        // Without the wrapper that a future puts around a failure.
        var _ = table().whenComplete((sent, failure) -> {
            if (failure == null) {
                outcome.complete(sent);
            } else {
                outcome.completeExceptionally(failure instanceof CompletionException ? failure.getCause() : failure);
            }
        });
        return FutureConverters.asScala(outcome);
    }

    private Broadcast<Object> collectAndSend() {
        SparkContext context = plan.sparkContext();
        context.addJobTag(plan.jobTag());
        context.setInterruptOnCancel(true);
        long started = System.nanoTime();
        RDD<Tuple2<Integer, byte[]>> blocks = Inputs.each(plan.child(), Tuple2.class, BatchBroadcast::encode);
        BroadcastTable rows =
                new BroadcastTable(plan.schema(), blocks.toJavaRDD().collect());
        long collected = System.nanoTime();
        plan.longMetric("numOutputRows").set(rows.rows());
        plan.longMetric("dataSize").set(rows.bytes());
        if (rows.bytes() >= plan.conf().maxBroadcastTableSizeInBytes()) {
            throw new IllegalStateException("cannot broadcast a table of " + rows.bytes()
                    + " bytes, which is over spark.sql.maxBroadcastTableSize");
        }
        Broadcast<Object> sent = context.broadcast(rows, ClassTag.Any());
        plan.longMetric("collectTime").set(TimeUnit.NANOSECONDS.toMillis(collected - started));
        plan.longMetric("broadcastTime").set(TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - collected));
        DriverMetrics.post(
                plan,
                CollectionConverters.asJavaCollection(plan.metrics().values()).toArray(SQLMetric[]::new));
        return sent;
    }

    private static scala.collection.Iterator<Tuple2<Integer, byte[]>> encode(
            List<Column> columns, Function<Allocator, BatchStream> opener) {
        Allocator allocator = TaskHost.current().resources().allocator();
        BatchStream input = opener.apply(allocator);
        Blocks blocks = new Blocks(columns, allocator);
        return Rdds.iterator(() -> {
            Batch batch = input.next();
            return batch == null ? null : new Tuple2<>(batch.rows(), blocks.encode(batch));
        });
    }
}
