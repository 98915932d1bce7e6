package dev.ingot.runtime.table;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.source.ColumnStatistics;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.source.TableStatistics;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Guarantees;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/// The table of `range(start, end, step)`: one BIGINT column, `id`, that runs from `start` up to but not including
/// `end`.
public final class RangeSource implements TableSource {
    private static final long LEAST_MORSEL_ROWS = 32_768;
    private static final long MOST_MORSELS = 1 << 30;

    private final long start;
    private final long step;
    private final long rows;
    private final Range range;

    public RangeSource(long start, long end, long step) {
        if (step == 0) {
            throw new QueryException(SqlState.INVALID_ARGUMENT, "the step of a range cannot be 0");
        }
        this.start = start;
        this.step = step;
        this.rows = count(start, end, step);
        long last = valueAt(Math.max(rows - 1, 0));
        this.range = new Range(Math.min(start, last), Math.max(start, last));
    }

    private static long count(long start, long end, long step) {
        if (step > 0 ? start >= end : start <= end) {
            return 0;
        }
        // The distance and the step's magnitude may both need all 64 bits.
        long steps =
                step > 0 ? Long.divideUnsigned(end - start - 1, step) : Long.divideUnsigned(start - end - 1, -step);
        if (steps < 0 || steps == Long.MAX_VALUE) {
            throw new QueryException(
                    SqlState.LIMIT_EXCEEDED, "a range from " + start + " to " + end + " has too many rows to count");
        }
        return steps + 1;
    }

    private long valueAt(long row) {
        return start + row * step;
    }

    @Override
    public List<Column> columns() {
        return List.of(new Column("id", Primitive.BIGINT));
    }

    @Override
    public ColumnFormat format(int column) {
        Guarantees guarantees = new Guarantees(false, range, true, step > 0 || rows <= 1, false);
        return new ColumnFormat(Primitive.BIGINT, Encoding.INT64, null, guarantees);
    }

    @Override
    public long maxRows() {
        return rows;
    }

    @Override
    public TableStatistics statistics() {
        List<@Nullable Object> sample = new ArrayList<>();
        Sampling.of(rows).pick(0, rows).forEach(row -> sample.add(valueAt(row)));
        ColumnStatistics id = new ColumnStatistics(
                OptionalLong.of(rows),
                OptionalLong.of(0),
                rows == 0 ? null : range.min(),
                rows == 0 ? null : range.max(),
                sample);
        return new TableStatistics(rows, true, List.of(id));
    }

    @Override
    public TableScan scan(ScanRequest request) {
        long morselRows = Math.max(LEAST_MORSEL_ROWS, Math.ceilDiv(rows, MOST_MORSELS));
        return new TableScan() {
            @Override
            public int morselCount() {
                return (int) Math.ceilDiv(rows, morselRows);
            }

            @Override
            public BatchReader reader() {
                return new Reader(morselRows, request.resources());
            }
        };
    }

    private final class Reader implements BatchReader {
        private final long morselRows;
        private final int batchRows;
        private final ColumnVector vector;
        private long row;
        private long remaining;
        private int size;

        Reader(long morselRows, QueryResources resources) {
            this.morselRows = morselRows;
            this.batchRows = resources.batchRows();
            this.vector =
                    new ColumnVector(Encoding.INT64, resources.allocator().allocate((long) batchRows * Long.BYTES), 0);
        }

        @Override
        public void open(int morsel) {
            row = morsel * morselRows;
            remaining = Math.min(morselRows, rows - row);
            size = 0;
        }

        @Override
        public int next() {
            row += size;
            size = (int) Math.min(batchRows, remaining);
            remaining -= size;
            return size;
        }

        @Override
        public ColumnVector column(int column, long selection, int count) {
            long values = vector.values();
            long value = valueAt(row);
            for (int i = 0; i < size; i++, value += step) {
                Memory.putLong(values + (long) i * Long.BYTES, value);
            }
            return vector;
        }
    }
}
