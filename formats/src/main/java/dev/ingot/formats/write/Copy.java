package dev.ingot.formats.write;

import dev.ingot.formats.FileFormat;
import dev.ingot.formats.file.FileContext;
import dev.ingot.formats.file.FileErrors;
import dev.ingot.formats.file.FileOptions;
import dev.ingot.formats.file.FileWriters;
import dev.ingot.formats.text.ValuePrinter;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.exec.Job;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.source.FileSink;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.ColumnFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// One `COPY ... TO`. Closing it before [#commit] removes all that it wrote.
public final class Copy implements AutoCloseable {
    private static final SqlState UNWRITABLE = new SqlState("58030");

    /// What was written.
    ///
    /// @param escapedFormulas the strings that got an apostrophe so that a spreadsheet would not run them
    public record Report(long rows, long escapedFormulas) {}

    private interface Step<T> {
        T run() throws IOException;
    }

    private final Path path;
    private final List<Column> columns;
    private final List<Integer> keys;
    private final FileFormat format;
    private final FileWriters writers;
    private final FileContext context;
    private final Destination destination;
    private @Nullable WritableByteChannel channel;
    private @Nullable FileSink sink;

    public Copy(
            Path path, List<Column> columns, List<String> partitionBy, Map<String, String> given, FileContext context) {
        this.path = path;
        this.columns = columns;
        this.context = context;
        FileOptions options = new FileOptions(given);
        boolean overwrite = options.flag("overwrite").orElse(false);
        format = options.text("format")
                .map(FileFormat::named)
                .or(() -> FileFormat.ofName(path.toString()))
                .or(() -> partitionBy.isEmpty() ? Optional.empty() : Optional.of(FileFormat.PARQUET))
                .orElseThrow(() -> Errors.invalidArgument("the name " + path + " does not tell a format")
                        .withHint("add an option such as FORMAT csv"));
        writers = format.writers(options, path.toString(), context);
        requireDistinctNames();
        keys = partitionBy.stream().map(this::key).distinct().toList();
        if (keys.size() == columns.size()) {
            throw Errors.invalidArgument("PARTITION_BY must leave a column for the files");
        }
        destination = writing(() -> {
            context.access().checkReplaceable(path);
            return new Destination(path, !keys.isEmpty(), overwrite);
        });
    }

    /// Starts the output, for batches in these formats.
    public FileSink open(List<ColumnFormat> formats) {
        sink = writing(() -> {
            if (!keys.isEmpty()) {
                return new PartitionedSink(
                        destination.temporary(),
                        format.extension() + writers.suffix(),
                        writers,
                        columns,
                        keys,
                        context);
            }
            channel = Files.newByteChannel(destination.temporary(), StandardOpenOption.WRITE);
            return writers.open(channel, columns, formats, context.resources());
        });
        return sink;
    }

    /// Works on the job that fills the sink, and then gives the output its name.
    public Report commit(Job job) {
        FileSink output = Objects.requireNonNull(sink);
        output.wakeWith(job::wake);
        job.wake();
        return writing(() -> {
            job.await();
            long rows = output.finish();
            closeChannel();
            context.resources().cancellation().check();
            destination.commit();
            return new Report(rows, writers.escapedFormulas());
        });
    }

    @Override
    public void close() {
        try (destination) {
            closeChannel();
        } catch (IOException failure) {
            System.getLogger("dev.ingot")
                    .log(System.Logger.Level.WARNING, "cannot remove " + destination.temporary(), failure);
        }
    }

    private void closeChannel() throws IOException {
        if (channel != null) {
            channel.close();
        }
    }

    private void requireDistinctNames() {
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (Column column : columns) {
            if (!names.add(column.name())) {
                throw new QueryException(
                                SqlState.DUPLICATE_COLUMN, "the query has two columns named \"" + column.name() + "\"")
                        .withHint("give one of them another name with AS");
            }
        }
    }

    private int key(String name) {
        int key = IntStream.range(0, columns.size())
                .filter(column -> columns.get(column).name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new QueryException(
                        SqlState.UNKNOWN_COLUMN, "PARTITION_BY names \"" + name + "\", which the query does not have"));
        DataType type = columns.get(key).type();
        if (type != Primitive.STRING && !ValuePrinter.prints(type)) {
            throw QueryException.unsupported("partitioning by a column of type " + type.sql());
        }
        return key;
    }

    private <T> T writing(Step<T> step) {
        try {
            return step.run();
        } catch (UncheckedIOException failure) {
            throw unwritable(Objects.requireNonNull(failure.getCause()));
        } catch (IOException | InvalidPathException failure) {
            throw unwritable(failure);
        }
    }

    private QueryException unwritable(Exception failure) {
        QueryException known = failure instanceof IOException io
                ? FileErrors.of(io)
                : FileErrors.damaged(String.valueOf(failure.getMessage()));
        return new QueryException(
                known.state().equals(SqlState.CANCELLED) ? known.state() : UNWRITABLE,
                "cannot write " + path + ": " + known.reason(),
                failure);
    }
}
