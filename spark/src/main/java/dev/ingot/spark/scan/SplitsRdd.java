package dev.ingot.spark.scan;

import dev.ingot.formats.file.Member;
import dev.ingot.formats.file.Origin;
import dev.ingot.formats.parquet.ParquetSource;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.source.InputFile;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.type.Column;
import dev.ingot.spark.data.BatchStreams;
import dev.ingot.spark.data.StreamSource;
import dev.ingot.spark.host.JvmAccess;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.executor.InputMetrics;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.FilePartition;
import org.apache.spark.sql.execution.datasources.FileScanRDD;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.util.SerializableConfiguration;
import scala.reflect.ClassTag;

/// For each partition of Spark's scan, one table of all its splits.
final class SplitsRdd extends RDD<TableSource> {
    private static final long serialVersionUID = 1;

    private final FileScanRDD sparks;
    private final boolean sparksIsColumnar;
    private final SplitSchema schema;
    private final Broadcast<SerializableConfiguration> configuration;
    private final SQLMetric rows;

    SplitsRdd(
            FileScanRDD sparks,
            boolean sparksIsColumnar,
            SplitSchema schema,
            Broadcast<SerializableConfiguration> configuration,
            SQLMetric rows) {
        super(sparks, ClassTag.apply(TableSource.class));
        this.sparks = sparks;
        this.sparksIsColumnar = sparksIsColumnar;
        this.schema = schema;
        this.configuration = configuration;
        this.rows = rows;
    }

    @Override
    public Partition[] getPartitions() {
        return sparks.partitions();
    }

    @Override
    public scala.collection.Iterator<TableSource> compute(Partition partition, TaskContext task) {
        JvmAccess.ensure();
        List<Column> columns = schema.columns();
        InputMetrics metrics = task.taskMetrics().inputMetrics();
        List<Member> members = new ArrayList<>();
        for (PartitionedFile split : ((FilePartition) partition).files()) {
            members.add(open(split, metrics).orElseGet(() -> leaveToSpark(split, columns, task)));
        }
        return scala.collection.Iterator.single(new Splits(columns, members, rows));
    }

    private Optional<Member> open(PartitionedFile split, InputMetrics metrics) {
        try {
            InputFile file = HadoopFile.of(split, configuration.value().value());
            ParquetSource whole = new ParquetSource(new CountedFile(file, metrics));
            return schema.origins(whole, split.partitionValues())
                    .map(origins ->
                            new Member(split.urlEncodedPath(), whole.split(split.start(), split.length()), origins));
        } catch (IOException | QueryException failure) {
            // A failure that may pass must not send one split another way than the rest.
            for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
                if (cause instanceof IOException io
                        && !(io instanceof FileNotFoundException || io instanceof NoSuchFileException)) {
                    throw new UncheckedIOException("cannot read " + split.urlEncodedPath(), io);
                }
            }
            return Optional.empty();
        }
    }

    @SuppressWarnings("unchecked") // A columnar scan passes its batches off as rows.
    private Member leaveToSpark(PartitionedFile split, List<Column> columns, TaskContext task) {
        TableSource source = new StreamSource(columns, Math.max(1, split.length() / Long.BYTES), allocator -> {
            scala.collection.Iterator<?> read =
                    sparks.compute(new FilePartition(task.partitionId(), new PartitionedFile[] {split}), task);
            return sparksIsColumnar
                    ? BatchStreams.ofBatches((scala.collection.Iterator<ColumnarBatch>) read, columns, allocator)
                    : BatchStreams.ofRows((scala.collection.Iterator<InternalRow>) read, columns, allocator);
        });
        List<Origin> origins = IntStream.range(0, columns.size())
                .<Origin>mapToObj(
                        column -> new Origin.Stored(column, columns.get(column).type()))
                .toList();
        return new Member(split.urlEncodedPath(), source, origins);
    }
}
