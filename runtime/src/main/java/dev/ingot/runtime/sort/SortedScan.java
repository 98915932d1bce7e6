package dev.ingot.runtime.sort;

import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.row.RowPage;
import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.ColumnVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// A scan of sorted rows that gathers only the columns that are asked for.
record SortedScan(RowLayout layout, RowPage rows, ScanRequest request) implements TableScan {
    private static final int BATCHES_PER_MORSEL = 8;

    @Override
    public int morselCount() {
        return Math.toIntExact(Math.ceilDiv(rows.rows(), morselRows()));
    }

    @Override
    public BatchReader reader() {
        return new Reader();
    }

    private int morselRows() {
        return BATCHES_PER_MORSEL * request.resources().batchRows();
    }

    private final class Reader implements BatchReader {
        private final int capacity =
                (int) Math.min(rows.rows(), request.resources().batchRows());
        private final Arena arena = new Arena(request.resources().allocator());
        private final @Nullable ColumnVector[] gathered =
                new ColumnVector[request.columns().size()];
        private final long[] buffers = new long[gathered.length];
        private long first;
        private long end;
        private int batchRows;

        @Override
        public void open(int morsel) {
            first = (long) morsel * morselRows();
            end = Math.min(rows.rows(), first + morselRows());
            batchRows = 0;
        }

        @Override
        public int next() {
            first += batchRows;
            batchRows = (int) Math.min(capacity, end - first);
            Arrays.fill(gathered, null);
            return batchRows;
        }

        @Override
        public ColumnVector column(int column, long selection, int count) {
            ColumnVector vector = gathered[column];
            if (vector == null) {
                int stored = request.columns().get(column);
                long valueBytes = (long) capacity * layout.encoding(stored).width();
                if (buffers[column] == 0) {
                    buffers[column] = arena.allocate(valueBytes + Bitmaps.bytesFor(capacity));
                }
                vector = layout.gather(
                        stored,
                        rows.address() + first * rows.stride(),
                        batchRows,
                        buffers[column],
                        buffers[column] + valueBytes);
                gathered[column] = vector;
            }
            return vector;
        }
    }
}
