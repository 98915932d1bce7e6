package dev.ingot.runtime.store;

import dev.ingot.runtime.exec.Cancellation;
import dev.ingot.runtime.exec.Progress;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.exec.Scheduler;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.source.BatchSink;
import dev.ingot.runtime.source.Breaker;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Guarantees;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Selections;
import dev.ingot.runtime.vector.Strings;
import dev.ingot.runtime.vector.Views;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Feeds rows of Java objects to a breaker as a pipeline would, and reads its table back.
/// Integers and codes are `Long`, 128-bit values `BigInteger`, floating values `Double` and strings `Bytes`.
public final class BreakerRig implements AutoCloseable {
    private final Allocator allocator;
    private final Scheduler scheduler = new Scheduler();
    private final QueryResources resources;

    public BreakerRig(int threads, int batchRows) {
        this(threads, batchRows, new Allocator(LimitedBudget.unlimited()));
    }

    public BreakerRig(int threads, int batchRows, Allocator allocator) {
        this.allocator = allocator;
        resources = new QueryResources(allocator, scheduler, threads, batchRows, new Cancellation());
    }

    public QueryResources resources() {
        return resources;
    }

    public static ColumnFormat format(DataType type, Encoding encoding, boolean nullable, @Nullable Range range) {
        return new ColumnFormat(type, encoding, null, new Guarantees(nullable, range, false, false, false));
    }

    /// Gives the rows in morsels of three batches, and returns how many of them the breaker took.
    public int feed(Breaker breaker, List<ColumnFormat> formats, List<List<Object>> rows) {
        int batchRows = resources.batchRows();
        int morselRows = 3 * batchRows;
        AtomicInteger next = new AtomicInteger();
        AtomicInteger taken = new AtomicInteger();
        resources.forEach(resources.threads(), _ -> {
            BatchSink.Writer writer = breaker.writer();
            while (writer.demand() == Progress.MORE) {
                int morsel = next.getAndIncrement();
                int end = Math.min(rows.size(), (morsel + 1) * morselRows);
                if (morsel * morselRows >= end) {
                    break;
                }
                writer.beginMorsel(morsel);
                for (int from = morsel * morselRows;
                        from < end && writer.demand() == Progress.MORE;
                        from += batchRows) {
                    List<List<Object>> batch = rows.subList(from, Math.min(end, from + batchRows));
                    accept(writer, formats, batch);
                    taken.addAndGet(batch.size());
                }
                writer.endMorsel();
            }
            writer.finish();
        });
        return taken.get();
    }

    /// The batch is freed at once, so checked memory catches a breaker that keeps an address.
    public void accept(BatchSink.Writer writer, List<ColumnFormat> formats, List<List<Object>> rows) {
        try (Allocator scratch = allocator.child()) {
            List<ColumnVector> vectors = new ArrayList<>();
            for (ColumnFormat format : formats) {
                int column = vectors.size();
                vectors.add(
                        vector(format, rows.stream().map(row -> row.get(column)).toList(), scratch));
            }
            writer.accept(new Batch(rows.size(), vectors));
        }
    }

    private static ColumnVector vector(ColumnFormat format, List<Object> cells, Allocator allocator) {
        Encoding encoding = format.encoding();
        long values = allocator.allocateZeroed((cells.size() + 1L) * encoding.width());
        long validity = allocator.allocateZeroed(Bitmaps.bytesFor(cells.size()));
        long bytes = allocator.allocate(cells.stream()
                .mapToLong(cell -> cell instanceof Bytes text ? text.length() : 0)
                .sum());
        int end = 0;
        for (int row = 0; row < cells.size(); row++) {
            long slot = values + (long) row * encoding.width();
            switch (cells.get(row)) {
                case null -> {}
                case Long integer -> Integers.put(values, encoding.width(), row, integer);
                case Double real when encoding == Encoding.FLOAT32 -> Memory.putFloat(slot, real.floatValue());
                case Double real -> Memory.putDouble(slot, real);
                case BigInteger wide -> {
                    Memory.putLong(slot, wide.longValue());
                    Memory.putLong(slot + 8, wide.shiftRight(64).longValue());
                }
                case Object text -> {
                    byte[] array = ((Bytes) text).toArray();
                    Memory.putBytes(bytes + end, array, 0, array.length);
                    if (encoding == Encoding.VIEWS) {
                        Views.put(slot, bytes + end, array.length);
                    }
                    end += array.length;
                }
            }
            if (encoding == Encoding.OFFSETS) {
                Memory.putInt(slot + 4, end);
            }
            if (cells.get(row) != null) {
                Bitmaps.set(validity, row);
            }
        }
        boolean hasNull = cells.stream().anyMatch(Objects::isNull);
        return new ColumnVector(encoding, values, hasNull ? validity : 0, bytes, format.dictionary());
    }

    public List<List<Object>> read(TableSource table) {
        List<Integer> columns =
                IntStream.range(0, table.columns().size()).boxed().toList();
        List<List<Object>> rows = new ArrayList<>();
        try (TableScan scan = table.scan(new ScanRequest(columns, List.of(), resources))) {
            BatchReader reader = scan.reader();
            for (int morsel = 0; morsel < scan.morselCount(); morsel++) {
                reader.open(morsel);
                for (int count = reader.next(); count > 0; count = reader.next()) {
                    for (int row = 0; row < count; row++) {
                        List<Object> cells = new ArrayList<>();
                        for (int column : columns) {
                            cells.add(cell(reader.column(column, Selections.IDENTITY, count), row));
                        }
                        rows.add(cells);
                    }
                }
            }
        }
        return rows;
    }

    private static @Nullable Object cell(ColumnVector vector, int row) {
        if (vector.isNull(row)) {
            return null;
        }
        long slot = vector.values() + (long) row * vector.encoding().width();
        return switch (vector.encoding()) {
            case INT8, INT16, INT32, INT64 -> Integers.get(vector, row);
            case FLOAT32 -> (double) Memory.getFloat(slot);
            case FLOAT64 -> Memory.getDouble(slot);
            case INT128 ->
                BigInteger.valueOf(Memory.getLong(slot + 8))
                        .shiftLeft(64)
                        .add(new BigInteger(Long.toUnsignedString(Memory.getLong(slot))));
            case OFFSETS, VIEWS ->
                new Bytes(Memory.getBytes(Strings.address(vector, row), Strings.length(vector, row)));
        };
    }

    @Override
    public void close() {
        scheduler.close();
        allocator.close();
    }
}
