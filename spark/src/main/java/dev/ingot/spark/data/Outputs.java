package dev.ingot.spark.data;

import dev.ingot.codegen.QueryExecution;
import dev.ingot.runtime.exec.Job;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.source.BatchSink;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.spark.host.TaskHost;
import java.util.ArrayList;
import java.util.List;
import org.agrona.BitUtil;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/// A query's result as an iterator, which runs the last pipeline for one batch whenever Spark asks for one.
///
/// No other thread works on the job, so a batch stays where the pipeline wrote it until the next is asked for. Only
/// its validity is copied, which the pipeline resets at once.
public final class Outputs {
    private final QueryExecution execution;
    private final Arena validities;
    private @Nullable Job job;
    private @Nullable Batch waiting;
    private boolean closed;

    private Outputs(QueryExecution execution, Allocator allocator) {
        this.execution = execution;
        this.validities = new Arena(allocator);
    }

    /// Starts the execution when a batch is first asked for, and closes it after the last or with the task.
    public static scala.collection.Iterator<ColumnarBatch> of(QueryExecution execution, List<Column> columns) {
        TaskHost host = TaskHost.current();
        Outputs outputs = new Outputs(execution, host.resources().allocator());
        host.onClose(outputs::close);
        return IngotBatch.iterator(outputs::next, columns);
    }

    private @Nullable Batch next() {
        waiting = null;
        validities.reset();
        try {
            if (job == null) {
                job = execution.start(_ -> new Sink());
            }
            job.awaitUntil(() -> waiting != null);
        } catch (HostFailure failure) {
            throw failure.<RuntimeException>rethrow();
        }
        if (waiting == null) {
            close();
        }
        return waiting;
    }

    private void close() {
        if (!closed) {
            closed = true;
            execution.close();
            validities.close();
        }
    }

    private final class Sink implements BatchSink, BatchSink.Writer {
        @Override
        public Writer writer() {
            return this;
        }

        @Override
        public boolean takesAnyEncoding() {
            return true;
        }

        @Override
        public void accept(Batch batch) {
            if (waiting != null) {
                throw new IllegalStateException("one step of a pipeline gave two batches");
            }
            int bytes = (int) Bitmaps.bytesFor(batch.rows());
            List<ColumnVector> vectors = new ArrayList<>(batch.columns());
            vectors.replaceAll(vector -> vector.validity() == 0
                    ? vector
                    : new ColumnVector(
                            vector.encoding(),
                            vector.values(),
                            keep(vector.validity(), bytes),
                            vector.bytes(),
                            vector.dictionary()));
            waiting = new Batch(batch.rows(), vectors);
        }

        /// In whole words, by which kernels read it.
        private long keep(long validity, int bytes) {
            long copy = validities.allocate(BitUtil.align(bytes, Long.BYTES));
            Memory.copy(validity, copy, bytes);
            return copy;
        }
    }
}
