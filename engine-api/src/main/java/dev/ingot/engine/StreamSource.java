package dev.ingot.engine;

import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.host.HostErrors;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.source.UnmeasuredSource;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/// An Arrow reader that may never end. It is not scanned: a [StreamingQuery] runs a plan over its batches as they come.
public final class StreamSource extends UnmeasuredSource {
    private static final SqlState IN_USE = new SqlState("55006");

    /// How the stream tells that a window is over.
    ///
    /// @param column the timestamp of each row
    /// @param delay the microseconds by which the watermark trails the latest of them
    record Watermark(int column, long delay) {}

    private final String what;
    private final ArrowReader reader;
    private final @Nullable Watermark watermark;
    private final AtomicBoolean claimed = new AtomicBoolean();

    /// Reads the schema.
    ///
    /// @param timeColumn the column that has a watermark, if any
    public StreamSource(String name, ArrowReader reader, @Nullable String timeColumn, Duration delay) {
        super(Registrations.columnsOf(describe(name), reader), QueryResources.DEFAULT_BATCH_ROWS, false);
        this.what = describe(name);
        this.reader = reader;
        this.watermark = timeColumn == null ? null : watermark(timeColumn, delay);
    }

    private static String describe(String name) {
        return "stream \"" + name + "\"";
    }

    private Watermark watermark(String timeColumn, Duration delay) {
        int column = RecordMapper.indexOf(timeColumn, Lists.map(columns(), Column::name));
        DataType type = columns().get(column).type();
        if (type != Primitive.TIMESTAMP && type != Primitive.TIMESTAMP_NTZ) {
            throw new QueryException(
                    SqlState.TYPE_MISMATCH,
                    "a watermark needs a timestamp, but \"" + timeColumn + "\" is " + type.sql());
        }
        if (delay.isNegative()) {
            throw Errors.invalidArgument("the delay of a watermark cannot be negative");
        }
        return new Watermark(column, TimeUnit.MICROSECONDS.convert(delay));
    }

    @Nullable
    Watermark watermark() {
        return watermark;
    }

    /// Keeps other queries from the stream's batches until `run` ends.
    void claim(Run run) {
        if (claimed.getAndSet(true)) {
            throw new QueryException(IN_USE, what + " is being read by another query");
        }
        run.onClose(() -> claimed.set(false));
    }

    /// Waits for the next batch, which lasts as long as `run`; null at the end.
    @Nullable
    TableSource next(Run run) {
        return run.resources().cancellation().interrupting(() -> HostErrors.call(what, reader::loadNextBatch))
                ? checked(run.borrow(List.of(HostErrors.call(what, reader::getVectorSchemaRoot)), reader))
                : null;
    }

    private TableSource checked(TableSource batch) {
        if (!batch.columns().equals(columns())) {
            throw Errors.invalidArgument("a batch of " + what + " does not have the columns of its schema");
        }
        return batch;
    }

    QueryException neverEnds(String operation) {
        return new QueryException(
                SqlState.UNSUPPORTED, operation + " would wait for the end of " + what + ", which may never come");
    }

    @Override
    public TableScan scan(ScanRequest request) {
        throw neverEnds("this statement");
    }
}
