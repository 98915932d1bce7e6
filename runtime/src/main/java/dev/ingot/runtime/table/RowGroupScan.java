package dev.ingot.runtime.table;

import dev.ingot.runtime.filter.Pruning;
import dev.ingot.runtime.filter.ScanFilter;
import dev.ingot.runtime.filter.Zone;
import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.vector.ColumnVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongToIntFunction;
import org.agrona.collections.IntArrayList;

/// A scan of row groups that leaves out the zones in which no row can pass its filters.
/// A morsel is part of a large group, or several small ones.
final class RowGroupScan implements TableScan {
    /// The rows that one entry of a zone map describes.
    static final int ZONE_ROWS = 2048;

    static final int MOST_MORSEL_ROWS = 16 * ZONE_ROWS;
    private static final int LEAST_MORSEL_ROWS = 2 * ZONE_ROWS;

    /// The zones of so few rows are looked at in microseconds.
    private static final int MOST_TRIMMED_ROWS = 64 * ZONE_ROWS;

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
        this(groups, request, rows -> morselRows(rows, request.resources().threads()));
    }

    /// A scan in morsels of at most `morselRows` rows, a multiple of [#ZONE_ROWS].
    RowGroupScan(List<RowGroup> groups, ScanRequest request, int morselRows) {
        this(groups, request, _ -> morselRows);
    }

    private RowGroupScan(List<RowGroup> groups, ScanRequest request, LongToIntFunction morselSize) {
        this.request = request;
        this.columns = new int[request.columns().size()];
        Arrays.setAll(columns, request.columns()::get);
        List<Slice> candidates = candidates(groups);
        int morselRows = morselSize.applyAsInt(rows(candidates));
        int room = 0;
        for (Slice candidate : candidates) {
            for (int from = candidate.from(), size; from < candidate.to(); from += size) {
                size = Math.min(morselRows, candidate.to() - from);
                if (size > room) {
                    bounds.addInt(slices.size());
                    room = morselRows;
                }
                slices.add(new Slice(candidate.group(), from, from + size));
                room -= size;
            }
        }
        bounds.addInt(slices.size());
    }

    /// Leaves out what is cheap to rule out before any thread starts, so that a lookup is one morsel and wakes none.
    private List<Slice> candidates(List<RowGroup> groups) {
        // Searching a join's keys is work for all the threads, and a cutoff has no bound yet.
        List<ScanFilter> filters = new ArrayList<>(request.filters());
        filters.removeIf(filter -> filter instanceof ScanFilter.InKeys || filter instanceof ScanFilter.WithinCutoff);
        List<Slice> candidates = new ArrayList<>();
        for (RowGroup group : groups) {
            if (group.zones().isEmpty()
                    || Pruning.mayMatch(
                            filters,
                            column -> group.zones().get(columns[column]).whole())) {
                candidates.add(new Slice(group, 0, group.rows()));
            }
        }
        if (!filters.isEmpty() && rows(candidates) <= MOST_TRIMMED_ROWS) {
            candidates.replaceAll(this::trim);
        }
        return candidates;
    }

    /// From the first zone in which a row may pass to the last.
    private Slice trim(Slice slice) {
        int from = slice.to();
        int to = slice.to();
        for (int row = slice.from(); row < slice.to(); row = slice.zoneEnd(row)) {
            if (mayMatch(slice.group(), row)) {
                from = Math.min(from, row);
                to = slice.zoneEnd(row);
            }
        }
        return new Slice(slice.group(), from, to);
    }

    private boolean mayMatch(RowGroup group, int firstRow) {
        return group.zones().isEmpty()
                || Pruning.mayMatch(
                        request.filters(),
                        column -> group.zones().get(columns[column]).get(firstRow / ZONE_ROWS));
    }

    private static long rows(List<Slice> slices) {
        long rows = 0;
        for (Slice slice : slices) {
            rows += slice.to() - slice.from();
        }
        return rows;
    }

    private static int morselRows(long rows, int threads) {
        long share = rows / ((long) threads * MORSELS_PER_THREAD);
        return Integer.highestOneBit(Math.clamp(share, LEAST_MORSEL_ROWS, MOST_MORSEL_ROWS));
    }

    @Override
    public int morselCount() {
        return bounds.size() - 1;
    }

    @Override
    public Zone zoneAtStart(int morsel, int column) {
        Slice first = slices.get(bounds.getInt(morsel));
        List<ZoneMap> zones = first.group().zones();
        return zones.isEmpty() ? Zone.UNKNOWN : zones.get(columns[column]).get(first.from() / ZONE_ROWS);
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
