package dev.ingot.runtime.table;

import dev.ingot.runtime.filter.Pruning;
import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.vector.ColumnVector;
import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.IntArrayList;

/// A scan of row groups that leaves out the zones in which no row can pass its filters.
/// A morsel is part of a large group, or several small ones.
final class RowGroupScan implements TableScan {
    /// The rows that one entry of a zone map describes.
    static final int ZONE_ROWS = 2048;

    static final int MOST_MORSEL_ROWS = 16 * ZONE_ROWS;
    private static final int LEAST_MORSEL_ROWS = 2 * ZONE_ROWS;

    /// Enough that threads finish close together.
    private static final int MORSELS_PER_THREAD = 8;

    private record Slice(RowGroup group, int from, int to) {
        int zoneEnd(int row) {
            return row + Math.min(ZONE_ROWS, to - row);
        }
    }

    private final ScanRequest request;
    private final int[] columns;
    private final List<Slice> slices = new ArrayList<>();

    /// Morsel `m` is the slices from `bounds[m]` up to `bounds[m + 1]`.
    private final IntArrayList bounds = new IntArrayList();

    RowGroupScan(List<RowGroup> groups, ScanRequest request) {
        this(groups, request, morselRows(groups, request.resources().threads()));
    }

    /// A scan in morsels of at most `morselRows` rows, a multiple of [#ZONE_ROWS].
    RowGroupScan(List<RowGroup> groups, ScanRequest request, int morselRows) {
        this.request = request;
        this.columns = request.columns().stream().mapToInt(Integer::intValue).toArray();
        int room = 0;
        for (RowGroup group : groups) {
            for (int from = 0, size; from < group.rows(); from += size) {
                size = Math.min(morselRows, group.rows() - from);
                if (size > room) {
                    bounds.addInt(slices.size());
                    room = morselRows;
                }
                slices.add(new Slice(group, from, from + size));
                room -= size;
            }
        }
        bounds.addInt(slices.size());
    }

    private static int morselRows(List<RowGroup> groups, int threads) {
        long rows = 0;
        for (RowGroup group : groups) {
            rows += group.rows();
        }
        long share = rows / ((long) threads * MORSELS_PER_THREAD);
        return Integer.highestOneBit(Math.clamp(share, LEAST_MORSEL_ROWS, MOST_MORSEL_ROWS));
    }

    @Override
    public int morselCount() {
        return bounds.size() - 1;
    }

    @Override
    public BatchReader reader() {
        return new Reader();
    }

    private final class Reader implements BatchReader {
        private final int batchRows = request.resources().batchRows();
        private final long[] scratch = new long[columns.length];
        private List<StoredColumn> stored = List.of();
        private int slice;
        private int endSlice;
        private int row;
        private int size;

        /// The end of the run of zones that is being read.
        private int runEnd;

        @Override
        public void open(int morsel) {
            slice = bounds.getInt(morsel);
            endSlice = bounds.getInt(morsel + 1);
            row = slices.get(slice).from();
            runEnd = row;
            size = 0;
        }

        @Override
        public int next() {
            row += size;
            size = row < runEnd || findRun() ? Math.min(batchRows, runEnd - row) : 0;
            return size;
        }

        /// Moves to the next run of zones in which a row may pass the filters, and says whether there is one.
        private boolean findRun() {
            while (slice < endSlice) {
                Slice current = slices.get(slice);
                while (row < current.to() && !mayMatch(current.group(), row)) {
                    row = current.zoneEnd(row);
                }
                if (row < current.to()) {
                    stored = current.group().columns();
                    runEnd = current.zoneEnd(row);
                    while (runEnd < current.to() && mayMatch(current.group(), runEnd)) {
                        runEnd = current.zoneEnd(runEnd);
                    }
                    return true;
                }
                if (++slice < endSlice) {
                    row = slices.get(slice).from();
                }
                runEnd = row;
            }
            return false;
        }

        private boolean mayMatch(RowGroup group, int firstRow) {
            return group.zones().isEmpty()
                    || Pruning.mayMatch(
                            request.filters(),
                            column -> group.zones().get(columns[column]).get(firstRow / ZONE_ROWS));
        }

        @Override
        public ColumnVector column(int column, long selection, int count) {
            StoredColumn source = stored.get(columns[column]);
            if (scratch[column] == 0 && source.scratchWidth() > 0) {
                scratch[column] = request.resources().allocator().allocate((long) batchRows * source.scratchWidth());
            }
            return source.read(row, size, scratch[column]);
        }
    }
}
