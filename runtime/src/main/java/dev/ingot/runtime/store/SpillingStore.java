package dev.ingot.runtime.store;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.memory.SpillFile;
import dev.ingot.runtime.partition.BatchCodec;
import dev.ingot.runtime.partition.BatchScatter;
import dev.ingot.runtime.partition.ColumnExtent;
import dev.ingot.runtime.partition.KeyPartitioning;
import dev.ingot.runtime.source.Breaker;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.ColumnFormat;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Keeps rows as encoded batches, in hash partitions if it is given keys. The first stay in memory while there is room
/// to spare, and the rest go to a file. It keeps no address of what it is given, and lasts as long as its allocator.
public final class SpillingStore implements Breaker {
    /// The writers' buffers take one in so many bytes of the memory limit, and the batches that stay take as many.
    private static final int LIMIT_FRACTION = 8;

    /// Beyond this, a thread's buffers would only fall out of the cache.
    private static final long LARGEST_BUFFERS = 16 << 20;

    private static final long SMALLEST_PARTITION_BUFFER = 8 << 10;
    private static final long LARGEST_WRITE = 256 << 10;

    private final List<ColumnFormat> formats;
    private final KeyPartitioning partitioning;
    private final boolean ordered;
    private final QueryResources resources;
    private final Allocator allocator;
    private final List<SpilledTable.Block> blocks = new ArrayList<>();
    private final List<ColumnExtent> extents = new ArrayList<>();
    private @Nullable SpillFile file;
    private long keptBytes;

    /// A store for batches in `formats`.
    ///
    /// @param ordered whether each partition keeps the order of the morsels, for which batches end where those do
    public SpillingStore(
            List<ColumnFormat> formats, KeyPartitioning partitioning, boolean ordered, QueryResources resources) {
        this.formats = formats;
        this.partitioning = partitioning;
        this.ordered = ordered;
        this.resources = resources;
        this.allocator = resources.allocator();
        formats.forEach(_ -> extents.add(new ColumnExtent()));
    }

    /// The most partitions for which each thread can afford a buffer.
    public static long affordablePartitions(QueryResources resources) {
        return bufferBytes(resources) / SMALLEST_PARTITION_BUFFER;
    }

    @Override
    public boolean takesAnyEncoding() {
        return partitioning.keys().isEmpty();
    }

    @Override
    public Writer writer() {
        return new BlockWriter();
    }

    @Override
    public synchronized SpilledTable finish() {
        // The sort is stable, and one writer gave all the blocks of a morsel.
        blocks.sort(SpilledTable.Block.ORDER);
        List<ColumnFormat> measured = new ArrayList<>();
        for (int column = 0; column < formats.size(); column++) {
            measured.add(extents.get(column).format(formats.get(column)));
        }
        return new SpilledTable(measured, blocks, file);
    }

    private static long bufferBytes(QueryResources resources) {
        return Math.min(resources.allocator().limit() / LIMIT_FRACTION / resources.threads(), LARGEST_BUFFERS);
    }

    /// The file to which `bytes` more must go, or null if they may stay in memory.
    private synchronized @Nullable SpillFile fileFor(long bytes) {
        long limit = allocator.limit();
        if (!allocator.canSpill() || (keptBytes + bytes <= limit / LIMIT_FRACTION && allocator.hasRoomFor(limit / 2))) {
            keptBytes += bytes;
            return null;
        }
        if (file == null) {
            file = allocator.newSpillFile();
        }
        return file;
    }

    private synchronized void add(List<SpilledTable.Block> written, boolean inFile, long start) {
        written.forEach(block -> blocks.add(block.movedTo(inFile, start + block.start())));
    }

    private synchronized void addExtents(BatchCodec codec) {
        for (int column = 0; column < formats.size(); column++) {
            extents.get(column).add(codec.extent(column));
        }
    }

    /// Encodes the batches of all partitions side by side, so that one write takes many.
    private final class BlockWriter implements Writer {
        private final Allocator scratch = allocator.child();
        private final BatchCodec codec = new BatchCodec(formats);
        private final BatchScatter scatter = new BatchScatter(
                formats,
                partitioning.partitions(),
                bufferBytes(resources),
                resources.withAllocator(scratch),
                this::encode);
        private final long numbers = scratch.allocate((long) resources.batchRows() * Long.BYTES);
        private final List<SpilledTable.Block> pending = new ArrayList<>();
        private long capacity = Math.min(bufferBytes(resources) / 2, LARGEST_WRITE);
        private long buffer = scratch.allocate(capacity);
        private long used;
        private int position;

        @Override
        public void beginMorsel(int morsel) {
            position = ordered ? morsel : 0;
        }

        @Override
        public void accept(Batch batch) {
            if (partitioning.partitions() > 1) {
                partitioning.assign(batch, formats, numbers);
            }
            scatter.add(batch, numbers);
        }

        @Override
        public void endMorsel() {
            if (ordered) {
                scatter.flush();
            }
        }

        @Override
        public void finish() {
            scatter.flush();
            write();
            addExtents(codec);
            scratch.close();
        }

        private void encode(int partition, Batch batch) {
            long needed = codec.maxBytes(batch);
            if (used + needed > capacity) {
                write();
            }
            if (needed > capacity) {
                scratch.free(buffer);
                buffer = scratch.allocate(needed);
                capacity = needed;
            }
            long length = codec.encode(batch, buffer + used);
            pending.add(new SpilledTable.Block(partition, position, batch.rows(), false, used, length));
            used += length;
        }

        private void write() {
            if (used == 0) {
                return;
            }
            SpillFile target = fileFor(used);
            if (target == null) {
                long copy = allocator.allocate(used);
                Memory.copy(buffer, copy, used);
                add(pending, false, copy);
            } else {
                add(pending, true, target.append(buffer, used));
            }
            pending.clear();
            used = 0;
        }
    }
}
