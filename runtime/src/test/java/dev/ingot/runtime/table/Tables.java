package dev.ingot.runtime.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.exec.Cancellation;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.exec.Scheduler;
import dev.ingot.runtime.filter.ScanFilter;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Decoder;
import dev.ingot.runtime.vector.Selections;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/// Threads, a budget, and ways to put rows into sources and read them back. Closing checks that nothing leaked.
public final class Tables implements AutoCloseable {
    private final LimitedBudget budget = LimitedBudget.unlimited();
    private final Scheduler scheduler = new Scheduler();
    private final Allocator queryMemory = new Allocator(budget);

    public LimitedBudget budget() {
        return budget;
    }

    public Allocator owner() {
        return new Allocator(budget);
    }

    public QueryResources resources() {
        return resources(QueryResources.DEFAULT_BATCH_ROWS);
    }

    public QueryResources resources(int batchRows) {
        return new QueryResources(queryMemory, scheduler, 3, batchRows, new Cancellation());
    }

    public static List<Column> columns(DataType... types) {
        return IntStream.range(0, types.length)
                .mapToObj(i -> new Column("c" + i, types[i]))
                .toList();
    }

    public static List<Object> row(Object... values) {
        return Arrays.asList(values);
    }

    public static List<List<Object>> rows(int count, IntFunction<List<Object>> row) {
        return IntStream.range(0, count).mapToObj(row).toList();
    }

    public LoadedTable load(List<Column> columns, List<List<Object>> rows) {
        return LoadedTable.copyOf(new ValuesSource(columns, rows), resources(), owner());
    }

    /// Every batch, in row order, as compiled code would see it: in the source's formats.
    public void forEachBatch(TableSource source, int batchRows, List<ScanFilter> filters, Consumer<Batch> action) {
        List<Integer> all = IntStream.range(0, source.columns().size()).boxed().toList();
        try (Allocator memory = queryMemory.child();
                TableScan scan = source.scan(
                        new ScanRequest(all, filters, resources(batchRows).withAllocator(memory)))) {
            List<Decoder> decoders = all.stream()
                    .map(column -> new Decoder(source.format(column), memory, batchRows))
                    .toList();
            BatchReader reader = scan.reader();
            for (int morsel = 0; morsel < scan.morselCount(); morsel++) {
                reader.open(morsel);
                for (int rows = reader.next(); rows > 0; rows = reader.next()) {
                    assertThat(rows).isLessThanOrEqualTo(batchRows);
                    List<ColumnVector> vectors = new ArrayList<>();
                    for (int column : all) {
                        ColumnVector vector = reader.column(column, Selections.IDENTITY, rows);
                        vectors.add(decoders.get(column).decode(vector, Selections.IDENTITY, rows));
                    }
                    action.accept(new Batch(rows, vectors));
                }
            }
        }
    }

    public List<List<Object>> read(TableSource source, ScanFilter... filters) {
        return read(source, QueryResources.DEFAULT_BATCH_ROWS, filters);
    }

    /// The rows of the batches that a scan gives, whether or not they pass the filters.
    public List<List<Object>> read(TableSource source, int batchRows, ScanFilter... filters) {
        List<List<Object>> rows = new ArrayList<>();
        List<Column> columns = source.columns();
        forEachBatch(source, batchRows, List.of(filters), batch -> {
            for (int row = 0; row < batch.rows(); row++) {
                List<Object> values = new ArrayList<>();
                for (int column = 0; column < columns.size(); column++) {
                    values.add(Cells.get(
                            columns.get(column).type(), batch.columns().get(column), row));
                }
                rows.add(values);
            }
        });
        return rows;
    }

    @Override
    public void close() {
        scheduler.close();
        queryMemory.close();
        assertThat(budget.reserved()).as("bytes leaked").isZero();
    }
}
