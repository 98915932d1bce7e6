package dev.ingot.runtime.sort;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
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
record SortedScan(RowLayout layout, Morsels morsels, ScanRequest request) implements TableScan {
    /// Sorted rows, in stretches that threads read apart from one another.
    interface Morsels {
        long rows();

        int count();

        /// A stretch, which lasts until the resources' allocator closes.
        RowPage load(int morsel, QueryResources resources);
    }

    record InMemory(RowPage all, int batchRows) implements Morsels {
        private static final int BATCHES_PER_MORSEL = 8;

        @Override
        public long rows() {
            return all.rows();
        }

        @Override
        public int count() {
            return Math.toIntExact(Math.ceilDiv(all.rows(), BATCHES_PER_MORSEL * batchRows));
        }

        @Override
        public RowPage load(int morsel, QueryResources resources) {
            long first = (long) morsel * BATCHES_PER_MORSEL * batchRows;
            return all.slice(first, Math.min((long) BATCHES_PER_MORSEL * batchRows, all.rows() - first));
        }
    }

    @Override
    public int morselCount() {
        return morsels.count();
    }

    @Override
    public BatchReader reader() {
        return new Reader();
    }

    private final class Reader implements BatchReader {
        private final QueryResources resources = request.resources();
        private final int capacity = (int) Math.min(morsels.rows(), resources.batchRows());
        private final Arena arena = new Arena(resources.allocator());
        private final @Nullable ColumnVector[] gathered =
                new ColumnVector[request.columns().size()];
        private final long[] buffers = new long[gathered.length];
        private @Nullable Allocator morselMemory;
        private RowPage rest = new RowPage(0, 0, layout.width());
        private int batchRows;

        @Override
        public void open(int morsel) {
            if (morselMemory != null) {
                morselMemory.close();
            }
            morselMemory = resources.allocator().child();
            rest = morsels.load(morsel, resources.withAllocator(morselMemory));
            batchRows = 0;
        }

        @Override
        public int next() {
            rest = rest.slice(batchRows, rest.rows() - batchRows);
            batchRows = (int) Math.min(capacity, rest.rows());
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
                vector =
                        layout.gather(stored, rest.address(), batchRows, buffers[column], buffers[column] + valueBytes);
                gathered[column] = vector;
            }
            return vector;
        }
    }
}
