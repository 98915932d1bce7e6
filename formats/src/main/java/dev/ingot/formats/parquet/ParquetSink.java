package dev.ingot.formats.parquet;

import dev.ingot.formats.file.OutputBuffer;
import dev.ingot.runtime.exec.Progress;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.source.BatchSink;
import dev.ingot.runtime.source.FileSink;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.vector.Batch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.WritableByteChannel;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/// Writes rows as a Parquet file.
///
/// Each thread turns its batches into slices. Those are put in row order and cut into row groups, each chunk of which
/// is a task. A thread does the tasks that there are before it takes more rows, so few groups are in memory at a time.
///
/// A failure of the channel reaches a writer's thread as an [UncheckedIOException].
public final class ParquetSink implements FileSink {
    public static final String DEFAULT_COMPRESSION = "snappy";

    /// A row group on its way to the file.
    private static final class Pending {
        final List<Slice> slices;
        final Allocator memory;
        final EncodedChunk[] chunks;
        final OutputBuffer[] bytes;
        final AtomicInteger unencoded;

        Pending(List<Slice> slices, int leaves, Allocator memory) {
            this.slices = slices;
            this.memory = memory;
            this.chunks = new EncodedChunk[leaves];
            this.bytes = new OutputBuffer[leaves];
            this.unencoded = new AtomicInteger(leaves);
        }
    }

    private final OutputSchema schema;
    private final List<FileColumn.Leaf> leaves;
    private final Codec codec;
    private final QueryResources resources;
    private final Allocator allocator;
    private final FileWriter file;
    private final SliceOrder order;
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final Queue<Pending> unwritten = new ConcurrentLinkedQueue<>();

    private volatile Runnable wake = () -> {};

    /// @param compression `snappy`, `zstd`, `gzip`, `lz4` or `none`
    public ParquetSink(
            List<Column> columns, String compression, WritableByteChannel channel, QueryResources resources) {
        this.schema = new OutputSchema(columns);
        this.leaves = schema.stored().stream().flatMap(FileColumn::leaves).toList();
        this.codec = Compressor.named(compression);
        this.resources = resources;
        this.allocator = resources.allocator().child();
        this.file = new FileWriter(schema, codec, channel);
        this.order = new SliceOrder(resources.threads(), allocator.limit(), this::schedule);
    }

    @Override
    public boolean takesAnyEncoding() {
        return true;
    }

    @Override
    public void wakeWith(Runnable action) {
        wake = action;
    }

    @Override
    public BatchSink.Writer writer() {
        return new BatchSink.Writer() {
            private int position;
            private final Allocator scratch = allocator.child();
            private final Slicer slicer = new Slicer(
                    schema.stored(), resources.withAllocator(scratch), allocator, slice -> order.add(position, slice));

            @Override
            public void beginMorsel(int next) {
                position = next;
                order.begin(next);
            }

            @Override
            public void accept(Batch batch) {
                slicer.add(batch);
                work();
            }

            @Override
            public void endMorsel() {
                slicer.cut();
                if (order.end(position)) {
                    wake.run();
                }
                work();
            }

            @Override
            public Progress demand() {
                work();
                return order.isAhead(position) ? Progress.BLOCKED : Progress.MORE;
            }

            @Override
            public void finish() {
                slicer.cut();
                scratch.close();
                work();
            }
        };
    }

    @Override
    public long finish() throws IOException {
        try (allocator) {
            order.finish();
            resources.forEach(tasks.size(), _ -> tasks.remove().run());
            return file.finish();
        } catch (UncheckedIOException failure) {
            throw failure.getCause();
        }
    }

    /// The largest chunks go first, so that threads finish together.
    private void schedule(List<Slice> slices) {
        Pending group = new Pending(slices, leaves.size(), allocator.child());
        unwritten.add(group);
        leaves.stream()
                .sorted(Comparator.comparingLong(
                        leaf -> -slices.getFirst().leaves().get(leaf.index()).valueBytes()))
                .forEach(leaf -> tasks.add(() -> encode(group, leaf)));
    }

    private void work() {
        for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
            resources.cancellation().check();
            task.run();
        }
    }

    private void encode(Pending group, FileColumn.Leaf leaf) {
        group.bytes[leaf.index()] = new OutputBuffer(group.memory);
        group.chunks[leaf.index()] =
                ChunkEncoder.encode(leaf, group.slices, codec, group.bytes[leaf.index()], allocator);
        if (group.unencoded.decrementAndGet() == 0) {
            group.slices.forEach(slice -> allocator.free(slice.block()));
            writeWholeGroups();
        }
    }

    /// Waiting here for a slow channel is what holds the query back.
    private synchronized void writeWholeGroups() {
        while (!unwritten.isEmpty() && unwritten.element().unencoded.get() == 0) {
            Pending group = unwritten.remove();
            try {
                file.addGroup(
                        group.slices.stream().mapToLong(Slice::rows).sum(),
                        List.of(group.chunks),
                        List.of(group.bytes));
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
            group.memory.close();
        }
    }
}
