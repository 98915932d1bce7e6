package dev.ingot.formats.write;

import dev.ingot.formats.file.FileContext;
import dev.ingot.formats.file.FileWriters;
import dev.ingot.formats.file.Partitions;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.nested.PackedStruct;
import dev.ingot.runtime.source.FileSink;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Decoder;
import dev.ingot.runtime.vector.Selections;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.agrona.collections.LongArrayList;

/// Deals rows out to `key=value` folders, with one file open on each thread however many folders there are.
///
/// Each thread keeps its rows packed, by folder. One that has kept too much writes a file to each of its folders and
/// starts afresh. What is left at the end becomes one file for each folder, in row order.
final class PartitionedSink implements FileSink {
    private static final long MOST_KEPT_BYTES = 256 << 20;
    /// About what a folder costs on the heap.
    private static final int FOLDER_BYTES = 512;

    /// Rows of one folder from one morsel, as the addresses of structs.
    private record Run(int position, LongArrayList rows) {}

    private final Path root;
    private final String extension;
    private final FileWriters writers;
    private final List<Column> columns;
    private final List<Integer> keys;
    private final List<Integer> stored;
    private final PackedStruct layout;
    private final ZoneId zone;
    private final QueryResources resources;
    private final Queue<Dealer> dealers = new ConcurrentLinkedQueue<>();
    private final AtomicInteger nextPart = new AtomicInteger();
    private final AtomicLong rows = new AtomicLong();

    /// @param keys the positions of the columns that name the folders
    PartitionedSink(
            Path root,
            String extension,
            FileWriters writers,
            List<Column> columns,
            List<Integer> keys,
            FileContext context) {
        this.root = root;
        this.extension = extension;
        this.writers = writers;
        this.columns = columns;
        this.keys = keys;
        this.stored = IntStream.range(0, columns.size())
                .boxed()
                .filter(column -> !keys.contains(column))
                .toList();
        this.layout = new PackedStruct(
                stored.stream().map(column -> columns.get(column).type()).toList());
        this.zone = context.zone();
        this.resources = context.resources();
    }

    @Override
    public Writer writer() {
        Dealer dealer = new Dealer();
        dealers.add(dealer);
        return dealer;
    }

    @Override
    public long finish() {
        Map<String, List<Run>> folders = new HashMap<>();
        dealers.forEach(dealer -> dealer.folders.forEach((folder, runs) ->
                folders.computeIfAbsent(folder, _ -> new ArrayList<>()).addAll(runs)));
        if (folders.isEmpty() && rows.get() == 0) {
            // A file without rows keeps the columns.
            folders.put(
                    keys.stream()
                            .map(key -> Partitions.folder(columns.get(key).name(), null) + "/")
                            .collect(Collectors.joining()),
                    new ArrayList<>());
        }
        List<Map.Entry<String, List<Run>>> all = List.copyOf(folders.entrySet());
        int part = nextPart.getAndIncrement();
        resources.forEach(
                all.size(),
                index -> write(all.get(index).getKey(), part, all.get(index).getValue()));
        return rows.get();
    }

    private void write(String folder, int part, List<Run> runs) {
        runs.sort(Comparator.comparingInt(Run::position));
        List<ColumnFormat> formats =
                layout.types().stream().map(ColumnFormat::plain).toList();
        try (Allocator allocator = resources.allocator().child();
                WritableByteChannel channel = Files.newByteChannel(
                        Files.createDirectories(root.resolve(folder))
                                .resolve(String.format(Locale.ROOT, "part-%05d.%s", part, extension)),
                        StandardOpenOption.CREATE_NEW,
                        StandardOpenOption.WRITE)) {
            FileSink sink = writers.open(
                    channel,
                    stored.stream().map(columns::get).toList(),
                    formats,
                    resources.withAllocator(allocator).alone());
            Writer writer = sink.writer();
            writer.beginMorsel(0);
            unpack(
                    runs.stream()
                            .flatMapToLong(run -> Arrays.stream(run.rows().toLongArray()))
                            .toArray(),
                    formats,
                    writer,
                    allocator);
            writer.endMorsel();
            writer.finish();
            rows.addAndGet(sink.finish());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private void unpack(long[] structs, List<ColumnFormat> formats, Writer writer, Allocator allocator) {
        Arena arena = new Arena(allocator);
        NestedWriter stack = new NestedWriter(arena);
        int capacity = Math.min(structs.length, resources.batchRows());
        List<Decoder> decoders = formats.stream()
                .map(format -> new Decoder(format, allocator, capacity))
                .toList();
        for (int first = 0; first < structs.length; first += capacity) {
            resources.cancellation().check();
            int count = Math.min(capacity, structs.length - first);
            List<ColumnVector> vectors = new ArrayList<>();
            for (int field = 0; field < formats.size(); field++) {
                for (int row = first; row < first + count; row++) {
                    stack.pushField(structs[row], layout, field);
                }
                stack.endArray(0, layout.encoding(field));
                vectors.add(decoders.get(field)
                        .decode(PackedArray.vector(stack.pop(), layout.encoding(field)), Selections.IDENTITY, count));
            }
            writer.accept(new Batch(count, vectors));
            arena.reset();
        }
    }

    private final class Dealer implements Writer {
        private final Map<String, List<Run>> folders = new HashMap<>();
        /// The same lists, by the keys' values before they are escaped.
        private final Map<ByteBuffer, List<Run>> byValues = new HashMap<>();
        private final Arena arena = new Arena(resources.allocator());
        private final NestedWriter stack = new NestedWriter(arena);
        private final PartitionKeys names = new PartitionKeys(columns, keys, zone, resources.allocator());
        private final long mostKept =
                Math.min(MOST_KEPT_BYTES, resources.allocator().limit() / (8L * resources.threads()));
        private long kept;
        private int position;

        @Override
        public void beginMorsel(int next) {
            position = next;
        }

        @Override
        public void accept(Batch batch) {
            for (int row = 0; row < batch.rows(); row++) {
                for (int column : stored) {
                    stack.push(batch.columns().get(column), row);
                }
                stack.endStruct(layout);
                kept += stack.length() + 2L * Long.BYTES;
                List<Run> runs = runsOf(batch, row);
                if (runs.isEmpty() || runs.getLast().position() != position) {
                    runs.add(new Run(position, new LongArrayList()));
                    kept += FOLDER_BYTES / 4;
                }
                runs.getLast().rows().addLong(stack.pop());
            }
            if (kept > mostKept) {
                int part = nextPart.getAndIncrement();
                folders.forEach((folder, runs) -> write(folder, part, runs));
                folders.clear();
                byValues.clear();
                arena.reset();
                kept = 0;
            }
        }

        private List<Run> runsOf(Batch batch, int row) {
            ByteBuffer printed = names.print(batch, row);
            List<Run> runs = byValues.get(printed);
            if (runs == null) {
                runs = folders.computeIfAbsent(names.folder(printed), _ -> new ArrayList<>());
                byValues.put(printed, runs);
                kept += FOLDER_BYTES;
            }
            return runs;
        }
    }
}
