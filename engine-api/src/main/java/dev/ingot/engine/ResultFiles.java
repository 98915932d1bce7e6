package dev.ingot.engine;

import dev.ingot.formats.FileFormat;
import dev.ingot.formats.file.FileOptions;
import dev.ingot.runtime.arrow.ArrowSource;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.source.BatchSink;
import dev.ingot.runtime.source.FileSink;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Decoder;
import dev.ingot.runtime.vector.Selections;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;

/// Writes the batches of a result as one file, with the encoders that COPY uses. For one thread.
public final class ResultFiles implements AutoCloseable {
    private final Run run;
    private final List<ColumnFormat> formats;
    private final FileSink sink;
    private final BatchSink.Writer writer;

    /// It works in a run of its own, since the result's ends with its last batch.
    public ResultFiles(
            Run source, List<Column> columns, String format, Map<String, String> options, WritableByteChannel channel) {
        run = source.session().begin();
        try {
            formats = columns.stream()
                    .map(column -> ColumnFormat.plain(column.type()))
                    .toList();
            sink = FileFormat.named(format)
                    .writers(new FileOptions(options), "", new FileStatements(run).context())
                    .open(channel, columns, formats, run.resources().alone());
            writer = sink.writer();
            writer.beginMorsel(0);
        } catch (IOException failure) {
            run.close();
            throw new UncheckedIOException(failure);
        } catch (RuntimeException failure) {
            run.close();
            throw failure;
        }
    }

    /// Gives the number of rows in the batch.
    public int write(VectorSchemaRoot batch) {
        return run.resume(() -> {
            try (Allocator scratch = run.resources().allocator().child()) {
                QueryResources resources =
                        run.resources().withAllocator(scratch).alone();
                try (ArrowSource rows = ArrowSource.of(
                                List.of(batch),
                                new DictionaryProvider.MapDictionaryProvider(),
                                resources,
                                scratch.child());
                        TableScan scan = rows.scan(new ScanRequest(
                                IntStream.range(0, formats.size()).boxed().toList(), List.of(), resources))) {
                    copy(scan, resources);
                    return batch.getRowCount();
                }
            }
        });
    }

    /// Gives the number of rows.
    public long finish() {
        return run.resume(() -> {
            writer.endMorsel();
            writer.finish();
            try {
                return sink.finish();
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        });
    }

    @Override
    public void close() {
        run.close();
    }

    private void copy(TableScan scan, QueryResources resources) {
        BatchReader reader = scan.reader();
        List<Decoder> decoders = formats.stream()
                .map(format -> new Decoder(format, resources.allocator(), resources.batchRows()))
                .toList();
        for (int morsel = 0; morsel < scan.morselCount(); morsel++) {
            reader.open(morsel);
            for (int rows = reader.next(); rows > 0; rows = reader.next()) {
                List<ColumnVector> vectors = new ArrayList<>();
                for (Decoder decoder : decoders) {
                    vectors.add(decoder.decode(
                            reader.column(vectors.size(), Selections.IDENTITY, rows), Selections.IDENTITY, rows));
                }
                writer.accept(new Batch(rows, vectors));
            }
        }
    }
}
