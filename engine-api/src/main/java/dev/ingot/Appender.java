package dev.ingot;

import dev.ingot.engine.Appends;
import dev.ingot.engine.EngineErrors;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.host.HeapSource;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;

/// Adds rows to a table a column at a time, converted as INSERT converts them. For one thread at a time.
///
/// It copies what it is given, so the caller may refill its arrays and vectors at once. Rows of arrays become visible
/// together: at [#flush()], at [#close()], and whenever a million are waiting. If one of them cannot be stored, that
/// call fails and drops all that were waiting.
public final class Appender implements AutoCloseable {
    private final Appends appends;
    private boolean closed;

    Appender(Appends appends) {
        this.appends = appends;
    }

    /// Adds an array for each column, all of one length: of primitives, or of objects as a [PreparedQuery] takes them,
    /// where `null` is NULL.
    public Appender append(Object... columns) {
        return whileOpen(() -> {
            Object[] arrays = unspread(columns);
            int[] lengths = Arrays.stream(arrays)
                    .mapToInt(column -> column != null && column.getClass().isArray() ? Array.getLength(column) : 0)
                    .distinct()
                    .toArray();
            if (lengths.length != 1) {
                throw Errors.invalidArgument(
                        "the columns must be arrays of one length, not of " + Arrays.toString(lengths));
            }
            appends.add(lengths[0], arrays);
        });
    }

    /// Adds the first `rows` elements of an array for each column.
    public Appender appendFirst(int rows, Object... columns) {
        return whileOpen(() -> appends.add(rows, unspread(columns)));
    }

    /// Adds an Arrow batch, which is visible when this returns.
    public Appender appendBatch(VectorSchemaRoot batch) {
        return appendBatch(batch, new DictionaryProvider.MapDictionaryProvider());
    }

    /// Adds an Arrow batch that has dictionary-encoded columns.
    public Appender appendBatch(VectorSchemaRoot batch, DictionaryProvider dictionaries) {
        return whileOpen(() -> appends.add(run -> run.borrow(List.of(batch), dictionaries)));
    }

    /// Adds records, whose components fill the columns in order. They are visible when this returns.
    public <R extends Record> Appender appendRecords(Class<R> type, Iterable<? extends R> records) {
        return whileOpen(() -> appends.add(_ -> HeapSource.ofRecords(type, records)));
    }

    /// Makes the rows so far visible.
    public void flush() {
        whileOpen(appends::flush);
    }

    /// Makes the rows so far visible, and takes no more.
    @Override
    public void close() {
        closed = true;
        IngotException.guardAction(appends::flush);
    }

    /// Java passes a lone column of objects, such as a `String[]`, in place of the array of columns.
    private static Object[] unspread(Object[] columns) {
        Class<?> element = columns.getClass().getComponentType();
        return element == Object.class || element.isArray() ? columns : new Object[] {columns};
    }

    private Appender whileOpen(Runnable action) {
        IngotException.guardAction(() -> {
            if (closed) {
                throw EngineErrors.closed("the appender");
            }
            action.run();
        });
        return this;
    }
}
