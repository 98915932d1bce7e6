package dev.ingot.engine;

import dev.ingot.planner.statement.Statement;
import dev.ingot.planner.unresolved.UnresolvedSource;
import dev.ingot.runtime.error.Span;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.host.HeapColumn;
import dev.ingot.runtime.host.HeapSource;
import dev.ingot.runtime.host.JavaTypes;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/// Columns of Java arrays that wait to be inserted into a table. For one thread at a time.
public final class Appends {
    /// An insert rewrites the table's last segments, so many rows at once cost the least.
    private static final int MOST_WAITING_ROWS = 1 << 20;

    private final SessionState session;
    private final Statement.Name table;
    private final List<String> filled;
    private final List<HeapSource.Chunk> chunks = new ArrayList<>();
    private List<Column> columns = List.of();
    private long waiting;

    /// @param filled the columns that get values; empty for all
    public Appends(SessionState session, String table, List<String> filled) {
        this.session = session;
        this.table = new Statement.Name(table, new Span(0, 0));
        this.filled = List.copyOf(filled);
    }

    public void add(int rows, Object[] arrays) {
        List<Column> given = new ArrayList<>();
        List<HeapColumn> values = new ArrayList<>();
        for (Object array : arrays) {
            String name = "array" + (given.size() + 1);
            if (array == null || !array.getClass().isArray() || rows < 0 || Array.getLength(array) < rows) {
                throw Errors.invalidArgument(
                        "column " + (given.size() + 1) + " is not an array of " + rows + " values");
            }
            given.add(new Column(name, typeOf(array, rows)));
            values.add(HeapColumn.copyOf(given.getLast().type(), array, rows));
        }
        if (!given.equals(columns)) {
            adapt(given);
        }
        chunks.add(new HeapSource.Chunk(rows, values));
        waiting += rows;
        if (waiting >= MOST_WAITING_ROWS) {
            flush();
        }
    }

    /// Inserts what waits, and then the rows of a source.
    public void add(Function<Run, TableSource> source) {
        flush();
        insert(source);
    }

    /// Inserts what waits. If that fails, it is dropped.
    public void flush() {
        if (!chunks.isEmpty()) {
            HeapSource rows = new HeapSource(columns, chunks);
            chunks.clear();
            waiting = 0;
            insert(_ -> rows);
        }
    }

    /// Moves on to arrays of other types, and finds out at once whether the table takes them.
    private void adapt(List<Column> given) {
        add(_ -> new HeapSource(given, List.of()));
        columns = given;
    }

    private void insert(Function<Run, TableSource> source) {
        session.perform(run -> new CatalogCommands(run)
                .insert(new Statement.Insert(table, filled, new UnresolvedSource("appended rows", source.apply(run)))));
    }

    /// A decimal's class says nothing of its digits, so the values do. They get all the precision there is, so that
    /// the next array's are likely to have the same type.
    private static DataType typeOf(Object array, int rows) {
        Class<?> element = array.getClass().getComponentType();
        if (element != BigDecimal.class && element != Object.class && element != List.class && element != Map.class) {
            return JavaTypes.of(element);
        }
        DataType type = JavaTypes.ofAll(Arrays.asList((Object[]) array).subList(0, rows));
        return type instanceof DecimalType decimal
                ? new DecimalType(
                        decimal.precision() <= DecimalType.MAX_NARROW_PRECISION
                                ? DecimalType.MAX_NARROW_PRECISION
                                : DecimalType.MAX_PRECISION,
                        decimal.scale())
                : type;
    }
}
