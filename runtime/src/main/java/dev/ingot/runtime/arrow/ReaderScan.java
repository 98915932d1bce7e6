package dev.ingot.runtime.arrow;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.host.HostErrors;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.table.StoredColumn;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.vector.ColumnVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// A scan of a host's Arrow readers, each of which is a morsel. A column of a batch is checked when it is first asked
/// for, and is then read where it lies.
public final class ReaderScan implements TableScan {
    /// Opens a reader, which the scan closes unless it is `lent`.
    public record Partition(Callable<ArrowReader> open, boolean lent) {}

    private final String what;
    private final List<Column> columns;
    private final List<Partition> partitions;
    private final QueryResources resources;
    private final List<Reader> readers = new CopyOnWriteArrayList<>();

    /// Starts a scan of `columns`, which are found in each batch by name.
    ///
    /// @param what the source, for error messages
    public ReaderScan(String what, List<Column> columns, List<Partition> partitions, QueryResources resources) {
        this.what = what;
        this.columns = columns;
        this.partitions = List.copyOf(partitions);
        this.resources = resources;
    }

    /// The columns of a schema, whose dictionary-encoded fields have the types of their `dictionaries`.
    public static List<Column> columnsOf(Schema schema, DictionaryProvider dictionaries) {
        Set<String> names = new HashSet<>();
        List<Column> columns = new ArrayList<>();
        for (Field field : schema.getFields()) {
            if (!names.add(field.getName())) {
                throw new QueryException(
                        SqlState.DUPLICATE_COLUMN, "the schema has two columns named \"" + field.getName() + "\"");
            }
            try (Allocator scratch = new Allocator(LimitedBudget.unlimited());
                    Loan loan = new Loan()) {
                columns.add(new Column(
                        field.getName(),
                        ColumnImport.of(field, dictionaries, loan, scratch)
                                .layout()
                                .type()));
            }
        }
        return columns;
    }

    @Override
    public int morselCount() {
        return partitions.size();
    }

    @Override
    public BatchReader reader() {
        Reader reader = new Reader();
        readers.add(reader);
        return reader;
    }

    @Override
    public void close() {
        for (Reader reader : readers) {
            try {
                reader.closePartition();
            } catch (QueryException failure) {
                // The query has ended before this partition, and the rest of its clean-up must go on.
                System.getLogger("dev.ingot").log(System.Logger.Level.WARNING, failure.reason(), failure.getCause());
            }
        }
    }

    private final class Reader implements BatchReader {
        private final Loan loan = new Loan();
        private final @Nullable StoredColumn[] adopted = new StoredColumn[columns.size()];
        private final long[] scratch = new long[columns.size()];
        private Allocator batchMemory = resources.allocator().child();
        private @Nullable ArrowReader partition;
        private boolean lent;
        private int rows;
        private int row;
        private int size;

        @Override
        public void open(int morsel) {
            closePartition();
            lent = partitions.get(morsel).lent();
            partition = HostErrors.call(
                    what,
                    () -> Objects.requireNonNull(partitions.get(morsel).open().call(), "a reader is null"));
        }

        @Override
        public int next() {
            row += size;
            while (row == rows && partition != null) {
                resources.cancellation().check();
                forgetBatch();
                if (HostErrors.call(what, partition::loadNextBatch)) {
                    batchMemory = resources.allocator().child();
                    rows = root().getRowCount();
                } else {
                    closePartition();
                }
            }
            size = Math.min(resources.batchRows(), rows - row);
            return size;
        }

        @Override
        public ColumnVector column(int column, long selection, int count) {
            StoredColumn stored = adopted[column];
            if (stored == null) {
                stored = adopt(columns.get(column));
                adopted[column] = stored;
                scratch[column] = batchMemory.allocate((long) resources.batchRows() * stored.scratchWidth());
            }
            return stored.read(row, size, scratch[column]);
        }

        private StoredColumn adopt(Column column) {
            FieldVector vector = root().getVector(column.name());
            if (vector == null) {
                throw CheckedVector.invalid(column.name(), "is missing from a batch of " + what);
            }
            ColumnImport reading =
                    ColumnImport.of(vector.getField(), Objects.requireNonNull(partition), loan, batchMemory);
            if (!reading.layout().type().equals(column.type())) {
                throw CheckedVector.invalid(
                        column.name(),
                        "is " + reading.layout().type().sql() + " in a batch of " + what + ", but "
                                + column.type().sql() + " in its schema");
            }
            return reading.adopt(new CheckedVector(column.name(), vector, rows, loan));
        }

        private VectorSchemaRoot root() {
            return HostErrors.call(what, Objects.requireNonNull(partition)::getVectorSchemaRoot);
        }

        private void forgetBatch() {
            loan.close();
            batchMemory.close();
            Arrays.fill(adopted, null);
            rows = 0;
            row = 0;
            size = 0;
        }

        void closePartition() {
            forgetBatch();
            ArrowReader finished = partition;
            partition = null;
            if (finished != null && !lent) {
                HostErrors.call(what, () -> {
                    finished.close();
                    return true;
                });
            }
        }
    }
}
