package dev.ingot.runtime.host;

import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.source.UnmeasuredSource;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.vector.ColumnVector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Rows on the Java heap, which each scan writes out a batch at a time, on all its threads.
public final class HeapSource extends UnmeasuredSource {
    /// As many as a loaded table keeps in a row group.
    private static final int MORSEL_ROWS = 1 << 15;

    public record Chunk(int rows, List<HeapColumn> columns) {}

    private record Slice(Chunk chunk, int from, int to) {}

    private final List<List<Slice>> morsels = new ArrayList<>();

    public HeapSource(List<Column> columns, List<Chunk> chunks) {
        super(columns, chunks.stream().mapToLong(Chunk::rows).sum(), true);
        int room = 0;
        for (Chunk chunk : chunks) {
            for (int from = 0, size; from < chunk.rows(); from += size) {
                if (room == 0) {
                    morsels.add(new ArrayList<>());
                    room = MORSEL_ROWS;
                }
                size = Math.min(room, chunk.rows() - from);
                morsels.getLast().add(new Slice(chunk, from, from + size));
                room -= size;
            }
        }
    }

    /// Rows whose cells `cells` gives, for a column and then a row.
    public static HeapSource of(List<Column> columns, int rows, IntFunction<IntFunction<@Nullable Object>> cells) {
        List<HeapColumn> values = IntStream.range(0, columns.size())
                .mapToObj(column -> HeapColumn.ofObjects(columns.get(column).type(), cells.apply(column)))
                .toList();
        return new HeapSource(columns, List.of(new Chunk(rows, values)));
    }

    /// Records, with a column for each component.
    public static <R extends Record> HeapSource ofRecords(Class<R> type, Iterable<? extends R> records) {
        List<R> rows = new ArrayList<>();
        HostErrors.call("listing the records", () -> {
            records.forEach(rows::add);
            return rows;
        });
        if (rows.contains(null)) {
            throw Errors.invalidArgument("record " + rows.indexOf(null) + " is null");
        }
        RecordClass access = RecordClass.of(type);
        return of(
                ((NestedType.StructType) JavaTypes.of(type)).fields(),
                rows.size(),
                column -> row -> access.component(rows.get(row), column));
    }

    @Override
    public TableScan scan(ScanRequest request) {
        return new TableScan() {
            @Override
            public int morselCount() {
                return morsels.size();
            }

            @Override
            public BatchReader reader() {
                return new Reader(request);
            }
        };
    }

    private final class Reader implements BatchReader {
        private final ScanRequest request;
        private final Arena arena;
        private List<Slice> slices = List.of();
        private int slice;
        private int row;
        private int size;

        Reader(ScanRequest request) {
            this.request = request;
            this.arena = new Arena(request.resources().allocator());
        }

        @Override
        public void open(int morsel) {
            slices = morsels.get(morsel);
            slice = 0;
            row = slices.getFirst().from();
            size = 0;
        }

        @Override
        public int next() {
            arena.reset();
            row += size;
            if (row == slices.get(slice).to() && slice + 1 < slices.size()) {
                row = slices.get(++slice).from();
            }
            size = Math.min(request.resources().batchRows(), slices.get(slice).to() - row);
            return size;
        }

        @Override
        public ColumnVector column(int column, long selection, int count) {
            return slices.get(slice)
                    .chunk()
                    .columns()
                    .get(request.columns().get(column))
                    .read(row, size, arena);
        }
    }
}
