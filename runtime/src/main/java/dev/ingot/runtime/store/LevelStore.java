package dev.ingot.runtime.store;

import dev.ingot.runtime.exec.Progress;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.source.BatchSink;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Decoder;
import dev.ingot.runtime.vector.Selections;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;

/// Keeps the rows of a recursion, a level at a time. They are copied whole and in plain formats, so they depend on
/// nothing that a level's pipelines made, and every level can be read by the same code.
public final class LevelStore implements BatchSink {

    private final BatchCopier copier;
    private final QueryResources resources;
    private final long enough;
    private final List<Batch> finished = new ArrayList<>();
    private final List<Placed> level = new ArrayList<>();
    /// A level may have a single row, so writers and their memory serve again.
    private final Queue<Writer> idle = new ConcurrentLinkedQueue<>();

    private List<Batch> latest = List.of();
    private long levels;
    private volatile long endedRows;
    private volatile long rows;

    /// @param enough writers ask for no more once there are this many rows in all
    public LevelStore(List<DataType> types, long enough, QueryResources resources) {
        this.copier = new BatchCopier(types.stream().map(ColumnFormat::plain).toList());
        this.resources = resources;
        this.enough = enough;
    }

    @Override
    public Writer writer() {
        Writer writer = idle.poll();
        return writer == null ? new LevelWriter() : writer;
    }

    @Override
    public boolean takesAnyEncoding() {
        return true;
    }

    /// The rows of all levels so far.
    public long rows() {
        return rows;
    }

    /// How many levels with rows have ended.
    public synchronized long levels() {
        return levels;
    }

    /// Ends the level that is being written, and says whether it has any rows.
    public synchronized boolean endLevel() {
        latest = Placed.inOrder(level);
        level.clear();
        finished.addAll(latest);
        endedRows = rows;
        levels += latest.isEmpty() ? 0 : 1;
        return !latest.isEmpty();
    }

    /// The rows of the level that ended last.
    public synchronized TableSource latest() {
        return BatchScan.table(copier.formats(), latest);
    }

    /// As [#latest()], for one scan by a pipeline that writes the next level batch by batch. While levels are too small
    /// to share among threads, the scan reads on into what that pipeline has written, which saves starting another.
    ///
    /// @param endLevel ends a level, and says whether to read it
    public TableSource following(BooleanSupplier endLevel) {
        TableSource first = latest();
        return !isSmall(first.maxRows())
                ? first
                : new KeptRows(copier.formats(), Long.MAX_VALUE, request -> new Following(request, endLevel));
    }

    private boolean isSmall(long levelRows) {
        return levelRows > 0 && levelRows < (long) BatchScan.BATCHES_PER_MORSEL * resources.batchRows();
    }

    /// The rows of the levels that have ended.
    public synchronized TableSource all() {
        return BatchScan.table(copier.formats(), finished);
    }

    private synchronized void keep(Placed placed) {
        level.add(placed);
        rows += placed.batch().rows();
    }

    /// A scan of one morsel, and its only reader.
    private final class Following implements TableScan, BatchReader {
        private final ScanRequest request;
        private final BooleanSupplier endLevel;
        private BatchReader reader;

        Following(ScanRequest request, BooleanSupplier endLevel) {
            this.request = request;
            this.endLevel = endLevel;
            this.reader = latest().scan(request).reader();
        }

        @Override
        public int morselCount() {
            return 1;
        }

        @Override
        public BatchReader reader() {
            return this;
        }

        @Override
        public void open(int morsel) {
            reader.open(morsel);
        }

        @Override
        public int next() {
            int count = reader.next();
            if (count > 0 || !isSmall(rows - endedRows) || !endLevel.getAsBoolean()) {
                return count;
            }
            reader = latest().scan(request).reader();
            reader.open(0);
            return reader.next();
        }

        @Override
        public ColumnVector column(int column, long selection, int count) {
            return reader.column(column, selection, count);
        }
    }

    private final class LevelWriter implements Writer {
        private final Arena arena = new Arena(resources.allocator());
        private final List<Decoder> decoders = copier.formats().stream()
                .map(format -> new Decoder(format, resources.allocator(), resources.batchRows()))
                .toList();
        private int position;

        @Override
        public void beginMorsel(int position) {
            this.position = position;
        }

        @Override
        public void accept(Batch batch) {
            List<ColumnVector> plain = new ArrayList<>(decoders.size());
            for (Decoder decoder : decoders) {
                plain.add(decoder.decode(batch.columns().get(plain.size()), Selections.IDENTITY, batch.rows()));
            }
            keep(new Placed(position, copier.copy(new Batch(batch.rows(), plain), 0, batch.rows(), arena)));
        }

        @Override
        public Progress demand() {
            return rows < enough ? Progress.MORE : Progress.DONE;
        }

        @Override
        public void finish() {
            idle.add(this);
        }
    }
}
