package dev.ingot.formats.text;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.source.InputFile;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.source.TableStatistics;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.ColumnVector;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;

/// A surveyed text file as a table, whose morsels are its chunks.
///
/// @param decoders makes a thread's decoder for a scan
public record TextSource(
        InputFile file, List<Column> columns, List<Chunk> chunks, Function<ScanRequest, ChunkDecoder> decoders)
        implements TableSource {
    /// Turns the records of a chunk into vectors. Its faults are [Malformed].
    public interface ChunkDecoder {
        /// Takes the `rows` records from `start` to the window's end.
        void open(Window window, int start, int rows);

        /// Moves to the `rows` rows from `first` on. It is not told of batches of which nothing is needed.
        void moveTo(int first, int rows);

        /// As [BatchReader#column].
        ColumnVector column(int column, long selection, int count);
    }

    @Override
    public ColumnFormat format(int column) {
        return ColumnFormat.plain(columns.get(column).type());
    }

    @Override
    public long maxRows() {
        return chunks.stream().mapToLong(Chunk::rows).sum();
    }

    @Override
    public TableStatistics statistics() {
        return TableStatistics.ofRows(maxRows(), true, columns.size());
    }

    @Override
    public TableScan scan(ScanRequest request) {
        Allocator allocator = request.resources().allocator().child();
        ScanRequest own = new ScanRequest(
                request.columns(), request.filters(), request.resources().withAllocator(allocator));
        Queue<Window> windows = new ConcurrentLinkedQueue<>();
        return new TableScan() {
            @Override
            public int morselCount() {
                return chunks.size();
            }

            @Override
            public BatchReader reader() {
                Window window = new Window(allocator);
                windows.add(window);
                return new Reader(
                        TextSource.this,
                        window,
                        decoders.apply(own),
                        own.resources().batchRows());
            }

            @Override
            public void close() {
                try (allocator) {
                    windows.forEach(Window::close);
                }
            }
        };
    }

    /// Reads a chunk only once a column of it is asked for, so counting rows reads nothing.
    private static final class Reader implements BatchReader {
        private final TextSource source;
        private final Window window;
        private final ChunkDecoder decoder;
        private final int batchRows;
        private Chunk chunk = new Chunk(0, 0, 0);
        private boolean loaded;
        private boolean moved;
        private int first;
        private int rows;

        Reader(TextSource source, Window window, ChunkDecoder decoder, int batchRows) {
            this.source = source;
            this.window = window;
            this.decoder = decoder;
            this.batchRows = batchRows;
        }

        @Override
        public void open(int morsel) {
            chunk = source.chunks.get(morsel);
            loaded = false;
            first = 0;
            rows = 0;
        }

        @Override
        public int next() {
            first += rows;
            rows = Math.min(batchRows, chunk.rows() - first);
            moved = false;
            return rows;
        }

        @Override
        public ColumnVector column(int column, long selection, int count) {
            try {
                if (!loaded) {
                    load();
                }
                if (!moved) {
                    decoder.moveTo(first, rows);
                    moved = true;
                }
                return decoder.column(column, selection, count);
            } catch (Malformed fault) {
                throw window.locate(fault);
            }
        }

        private void load() {
            window.load(source.file, chunk.start() - 1, chunk.end());
            decoder.open(window, window.position(chunk.start()), chunk.rows());
            loaded = true;
        }
    }
}
