package dev.ingot.runtime.store;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.SpillFile;
import dev.ingot.runtime.partition.BatchCodec;
import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.source.TableStatistics;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.ColumnVector;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/// The rows of a [SpillingStore], or of one of its partitions. Its formats hold what was measured of all the rows, so
/// the code that reads one partition serves every other. Its strings last only as long as their batch.
public final class SpilledTable implements TableSource {
    /// An encoded batch.
    ///
    /// @param position that of its morsel, where order matters
    /// @param start its place in the file, or its address
    record Block(int partition, int position, int rows, boolean inFile, long start, long length) {
        static final Comparator<Block> ORDER =
                Comparator.comparingInt(Block::partition).thenComparingInt(Block::position);

        Block movedTo(boolean toFile, long newStart) {
            return new Block(partition, position, rows, toFile, newStart, length);
        }
    }

    private final List<ColumnFormat> formats;
    private final List<Block> blocks;
    private final @Nullable SpillFile file;
    private final KeptRows kept;
    private final long rows;
    private final long maxRows;

    SpilledTable(List<ColumnFormat> formats, List<Block> blocks, @Nullable SpillFile file) {
        this(formats, blocks, file, 0);
    }

    private SpilledTable(List<ColumnFormat> formats, List<Block> blocks, @Nullable SpillFile file, long rowsOfWhole) {
        this.formats = formats;
        this.blocks = blocks;
        this.file = file;
        rows = blocks.stream().mapToLong(Block::rows).sum();
        kept = new KeptRows(formats, rows, this::scan);
        maxRows = Math.max(rows, rowsOfWhole);
    }

    public SpilledTable partition(int partition) {
        return new SpilledTable(formats, blocks.subList(firstOf(partition), firstOf(partition + 1)), file, rows);
    }

    private int firstOf(int partition) {
        Block before = new Block(partition, -1, 0, false, 0, 0);
        return -Collections.binarySearch(blocks, before, Block.ORDER) - 1;
    }

    public long rows() {
        return rows;
    }

    /// The size of the encoded rows.
    public long bytes() {
        return blocks.stream().mapToLong(Block::length).sum();
    }

    @Override
    public List<Column> columns() {
        return kept.columns();
    }

    @Override
    public ColumnFormat format(int column) {
        return formats.get(column);
    }

    @Override
    public long maxRows() {
        return maxRows;
    }

    @Override
    public TableStatistics statistics() {
        return kept.statistics();
    }

    @Override
    public TableScan scan(ScanRequest request) {
        Allocator buffers = request.resources().allocator().child();
        IntArrayList starts =
                BatchScan.morselStarts(blocks, Block::rows, request.resources().batchRows());
        return new TableScan() {
            @Override
            public int morselCount() {
                return starts.size() - 1;
            }

            @Override
            public BatchReader reader() {
                return new Reader(starts, request.columns(), buffers);
            }

            @Override
            public void close() {
                buffers.close();
            }
        };
    }

    private final class Reader implements BatchReader {
        private final IntArrayList starts;
        private final List<Integer> columns;
        private final Allocator allocator;
        private final BatchCodec codec = new BatchCodec(formats);
        private List<ColumnVector> vectors = List.of();
        private long buffer;
        private long capacity;
        private int next;
        private int end;

        Reader(IntArrayList starts, List<Integer> columns, Allocator allocator) {
            this.starts = starts;
            this.columns = columns;
            this.allocator = allocator;
        }

        @Override
        public void open(int morsel) {
            next = starts.getInt(morsel);
            end = starts.getInt(morsel + 1);
        }

        @Override
        public int next() {
            if (next == end) {
                return 0;
            }
            Block block = blocks.get(next++);
            vectors = codec.decode(block.inFile() ? read(block) : block.start()).columns();
            return block.rows();
        }

        @Override
        public ColumnVector column(int column, long selection, int count) {
            return vectors.get(columns.get(column));
        }

        private long read(Block block) {
            if (block.length() > capacity) {
                if (buffer != 0) {
                    allocator.free(buffer);
                }
                capacity = block.length() + block.length() / 4;
                buffer = allocator.allocate(capacity);
            }
            Objects.requireNonNull(file).read(block.start(), buffer, block.length());
            return buffer;
        }
    }
}
