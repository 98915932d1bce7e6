package dev.ingot;

import dev.ingot.engine.Outcome;
import dev.ingot.engine.RecordMapper;
import dev.ingot.engine.ResultCells;
import dev.ingot.engine.ResultFiles;
import dev.ingot.engine.ResultVectors;
import dev.ingot.engine.Run;
import dev.ingot.engine.Setting;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.exec.DeepStack;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.WritableByteChannel;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// A statement's rows, as a stream of Arrow batches. A command's result has no columns.
///
/// The query runs only a bounded distance ahead of the reader, and the reading thread works on it while it waits. A
/// batch is valid until the next is loaded or the result is closed. One thread reads at a time; any may close.
public final class QueryResult extends ArrowReader {
    private final SqlText text;
    private final Run run;
    private final Outcome outcome;
    private final ResultVectors vectors;
    private long bytesRead;
    private boolean exhausted;
    private @Nullable IngotException failure;

    QueryResult(SqlText text, Run run, Outcome outcome, BufferAllocator allocator) {
        super(allocator);
        this.text = text;
        this.run = run;
        this.outcome = outcome;
        vectors = new ResultVectors(outcome.columns(), allocator);
    }

    /// The names and types of the columns.
    public List<ResultColumn> columns() {
        return describe(outcome.columns());
    }

    static List<ResultColumn> describe(List<Column> columns) {
        return Lists.map(
                columns, column -> new ResultColumn(column.name(), column.type().sql()));
    }

    /// The rows of the batches that have not been loaded yet, which it loads as they are needed. Closing the stream
    /// closes the result.
    public Stream<ResultRow> rows() {
        List<ResultColumn> columns = columns();
        return stream(row -> new ResultRow(
                columns,
                IntStream.range(0, columns.size())
                        .mapToObj(column -> value(column, row))
                        .toList()));
    }

    /// Those rows as records. Each component takes the column of its name, whatever their case and underscores.
    ///
    /// An exact number converts to any class that holds it, any number to `double`, a string to an enum or a
    /// `UUID`, and a struct to a record. NULL for a primitive is an error.
    public <R extends Record> Stream<R> records(Class<R> type) {
        RecordMapper<R> mapper =
                IngotException.guard(() -> new RecordMapper<>(type, Lists.map(outcome.columns(), Column::name)));
        return stream(row -> IngotException.guard(() -> mapper.map(column -> value(column, row))));
    }

    private <T> Stream<T> stream(IntFunction<T> element) {
        Spliterator<T> elements = new Spliterators.AbstractSpliterator<>(Long.MAX_VALUE, Spliterator.ORDERED) {
            private int row;
            private int rows;

            @Override
            public boolean tryAdvance(Consumer<? super T> action) {
                if (row == rows) {
                    if (!loadNextBatch()) {
                        return false;
                    }
                    row = 0;
                    rows = Math.max(1, rowCount()); // a close in between must fail the row, not hide it
                }
                action.accept(element.apply(row++));
                return true;
            }
        };
        return StreamSupport.stream(elements, false).onClose(this::close);
    }

    /// Writes the batches that have not been loaded yet as one file, as `COPY` would, and gives the number of rows. The
    /// channel stays open. Nothing is written if the query fails before its first batch.
    ///
    /// @param format `parquet`, `csv`, `tsv`, `json` or `arrow`
    /// @param options those that `COPY` takes for the format
    public long writeTo(WritableByteChannel channel, String format, Map<String, String> options) throws IOException {
        boolean more = loadNextBatch();
        try (ResultFiles file = writing(() -> new ResultFiles(run, outcome.columns(), format, options, channel))) {
            for (; more; more = loadNextBatch()) {
                writing(() -> file.write(vectors.root()));
            }
            return writing(file::finish);
        }
    }

    /// A channel's failure is the caller's own, and goes back as it is.
    private <T> T writing(Supplier<T> step) throws IOException {
        try {
            return step.get();
        } catch (UncheckedIOException failure) {
            throw Objects.requireNonNull(failure.getCause());
        } catch (RuntimeException failure) {
            return IngotException.guard(text, () -> {
                throw failure;
            });
        }
    }

    /// How many rows of a stream have been left out so far, because their window had already been given.
    public long lateRows() {
        return run.lateRows().get();
    }

    /// The rows that INSERT, CREATE TABLE AS or COPY stored; 0 for other statements.
    public long affectedRows() {
        return Math.max(0, outcome.affectedRows());
    }

    /// Whether the statement ran for its effect. Its rows, if it has any as COPY does, only report on that.
    public boolean isCommand() {
        return outcome.affectedRows() != Outcome.ONLY_READS;
    }

    /// Where the statement spent its time, once its last row has been read or the result is closed. Empty before that,
    /// for a command that runs no query, and for a stream.
    public Optional<QueryProfile> profile() {
        return IngotException.guard(() -> DeepStack.call(run::profile))
                .map(profile -> new QueryProfile(text.statement(), profile));
    }

    /// The current batch: the same object throughout, which [#loadNextBatch()] refills.
    @Override
    public VectorSchemaRoot getVectorSchemaRoot() {
        return vectors.root();
    }

    /// The rows in the current batch.
    public int rowCount() {
        return vectors.rows();
    }

    /// A column of the current batch, from 0.
    public FieldVector vector(int column) {
        return vectors.get(column);
    }

    /// Moves to the next batch, which has at least one row, and says whether there was one.
    ///
    /// @throws IngotException if the query fails, is cancelled or was closed
    @Override
    public boolean loadNextBatch() {
        if (failure != null) {
            throw failure;
        }
        try {
            exhausted = exhausted || !IngotException.guard(text, () -> run.resume(this::load));
        } catch (IngotException thrown) {
            failure = thrown;
            throw thrown;
        }
        return !exhausted;
    }

    private boolean load() {
        vectors.clear();
        try (ArrowRecordBatch batch = outcome.batches().get()) {
            if (batch == null) {
                run.close();
                return false;
            }
            vectors.load(batch);
            bytesRead += batch.computeBodyLength();
            return true;
        }
    }

    /// A value of the current batch, with both indexes from 0: `Boolean`, `Byte`, `Short`, `Integer`, `Long`,
    /// `Float`, `Double`, `BigDecimal`, `String`, `byte[]`, `LocalDate`, `Instant` for TIMESTAMP, `LocalDateTime`
    /// for TIMESTAMP_NTZ, `Period` or `Duration` for an interval, a `List` for an array, and a `Map` in order for a
    /// map or a struct.
    public @Nullable Object value(int column, int row) {
        synchronized (vectors) {
            return ResultCells.value(vector(column), checked(row), type(column));
        }
    }

    /// A value of the current batch as `CAST(value AS STRING)` gives it.
    public @Nullable String text(int column, int row) {
        synchronized (vectors) {
            return ResultCells.text(
                    vector(column), checked(row), type(column), run.settings().get(Setting.TIME_ZONE));
        }
    }

    private int checked(int row) {
        if (row >= rowCount()) {
            IngotException.guardAction(vectors::requireOpen);
        }
        return Objects.checkIndex(row, rowCount());
    }

    private DataType type(int column) {
        return outcome.columns().get(column).type();
    }

    @Override
    public long bytesRead() {
        return bytesRead;
    }

    /// Stops the query if it is still running, and frees its memory and the current batch.
    @Override
    public void close() {
        run.abandon();
        vectors.close();
    }

    @Override
    public void close(boolean closeReadSource) {
        close();
    }

    @Override
    protected void closeReadSource() {
        run.abandon();
    }

    @Override
    protected Schema readSchema() {
        return vectors.root().getSchema();
    }
}
