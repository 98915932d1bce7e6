package dev.ingot.spark.plan;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.ingot.codegen.QueryExecution;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.spark.data.Outputs;
import dev.ingot.spark.data.Rdds;
import dev.ingot.spark.data.SparkTypes;
import dev.ingot.spark.host.TaskHost;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.spark.Partition;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.rdd.ZippedPartitionsBaseRDD;
import org.apache.spark.rdd.ZippedPartitionsPartition;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.collection.AbstractIterator;
import scala.reflect.ClassTag;

/// Runs a fragment over each partition of its inputs, which Spark has partitioned alike.
final class PipelinesRdd extends ZippedPartitionsBaseRDD<ColumnarBatch> {
    private static final long serialVersionUID = 1;

    private final Fragment fragment;
    private final Meters meters;

    PipelinesRdd(SparkContext context, List<RDD<?>> inputs, Fragment fragment, Meters meters) {
        super(context, Rdds.seq(inputs), false, ClassTag.apply(ColumnarBatch.class));
        this.fragment = fragment;
        this.meters = meters;
    }

    @Override
    public scala.collection.Iterator<ColumnarBatch> compute(Partition partition, TaskContext task) {
        TaskHost host = TaskHost.current();
        List<TableSource> sources = Lists.zip(
                asJava(rdds()),
                asJava(((ZippedPartitionsPartition) partition).partitions()),
                (input, part) -> new Recomputed(
                        () -> (TableSource) input.iterator(part, task).next()));
        Allocator memory = host.resources().allocator().child();
        long started = System.nanoTime();
        QueryExecution execution;
        try {
            execution = fragment.prepare(sources, host, memory);
        } catch (QueryException error) {
            throw SparkErrors.of(error, task);
        }
        meters.planning().add(System.nanoTime() - started);
        host.onClose(() -> meters.memory().add(memory.peakBytes()));
        return new Metered(
                Outputs.of(execution, SparkTypes.columns(fragment.operators().output())), memory, task);
    }

    private final class Metered extends AbstractIterator<ColumnarBatch> {
        private final scala.collection.Iterator<ColumnarBatch> batches;
        private final Allocator memory;
        private final TaskContext task;

        Metered(scala.collection.Iterator<ColumnarBatch> batches, Allocator memory, TaskContext task) {
            this.batches = batches;
            this.memory = memory;
            this.task = task;
        }

        @Override
        public boolean hasNext() {
            long started = System.nanoTime();
            try {
                boolean more = batches.hasNext();
                if (!more) {
                    memory.close();
                }
                return more;
            } catch (QueryException error) {
                throw SparkErrors.of(error, task);
            } finally {
                meters.time().add(System.nanoTime() - started);
            }
        }

        @Override
        public ColumnarBatch next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            ColumnarBatch batch = batches.next();
            meters.rows().add(batch.numRows());
            return batch;
        }
    }
}
