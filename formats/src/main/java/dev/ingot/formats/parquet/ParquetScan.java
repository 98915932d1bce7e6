package dev.ingot.formats.parquet;

import dev.ingot.runtime.filter.Pruning;
import dev.ingot.runtime.filter.Zone;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/// One pass over the row groups whose statistics do not rule them out.
final class ParquetScan implements TableScan {
    /// Enough morsels for each thread that all finish at about the same time.
    private static final int MORSELS_PER_THREAD = 4;

    /// Threads that share a row group may each decompress the same page, so the pieces are large: in batches, when
    /// every thread has a row group of its own and when some would be idle.
    private static final int SMALLEST_PIECE = 64;

    private static final int SMALLEST_PIECE_IF_IDLE = 16;

    /// The rows of a group from `first` up to `end`.
    record Morsel(RowGroup group, long first, long end) {}

    private final Footer footer;
    private final ScanRequest request;
    private final Allocator allocator;
    private final List<Morsel> morsels = new ArrayList<>();
    private final Queue<MorselReader> readers = new ConcurrentLinkedQueue<>();

    ParquetScan(Footer footer, ScanRequest request) {
        this.footer = footer;
        this.request = request;
        this.allocator = request.resources().allocator().child();
        List<RowGroup> wanted = new ArrayList<>();
        long rows = 0;
        for (RowGroup group : footer.groups()) {
            if (mayMatch(group)) {
                wanted.add(group);
                rows += group.rows();
            }
        }
        int threads = request.resources().threads();
        long smallest = (long) request.resources().batchRows()
                * (wanted.size() < threads ? SMALLEST_PIECE_IF_IDLE : SMALLEST_PIECE);
        long pieceRows = Math.max(smallest, rows / ((long) MORSELS_PER_THREAD * threads));
        for (RowGroup group : wanted) {
            long pieces = threads == 1 ? 1 : Math.max(1, group.rows() / pieceRows);
            for (long piece = 0; piece < pieces; piece++) {
                morsels.add(new Morsel(group, group.rows() * piece / pieces, group.rows() * (piece + 1) / pieces));
            }
        }
    }

    /// A cutoff may rule out a group that it did not when the scan began.
    private boolean mayMatch(RowGroup group) {
        return Pruning.mayMatch(request.filters(), column -> zone(group, column));
    }

    private Zone zone(RowGroup group, int column) {
        return group.zone(footer.stored().get(request.columns().get(column)));
    }

    @Override
    public Zone zoneAtStart(int morsel, int column) {
        return zone(morsels.get(morsel).group(), column);
    }

    @Override
    public int morselCount() {
        return morsels.size();
    }

    @Override
    public BatchReader reader() {
        MorselReader reader = new MorselReader(footer, morsels, this::mayMatch, request, allocator);
        readers.add(reader);
        return reader;
    }

    @Override
    public void close() {
        try (allocator) {
            readers.forEach(MorselReader::close);
        }
    }
}
