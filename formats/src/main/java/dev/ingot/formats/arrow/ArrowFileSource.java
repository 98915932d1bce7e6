package dev.ingot.formats.arrow;

import dev.ingot.formats.file.FileContext;
import dev.ingot.formats.file.FileErrors;
import dev.ingot.runtime.arrow.ArrowSource;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.exec.QueryResources;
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
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/// An Arrow IPC file or stream as a table. A morsel is a record batch, of which only the wanted columns are read.
public final class ArrowFileSource implements TableSource {
    private interface Read<T> {
        T from(InputFile.Ranges ranges) throws IOException;
    }

    private final InputFile file;
    private final BufferAllocator allocator;
    private final Messages messages;
    private final List<Column> columns;

    public ArrowFileSource(InputFile file, FileContext context) {
        this.file = file;
        this.allocator = context.buffers();
        this.messages = read(file.name(), ranges -> Messages.read(ranges, file.length()));
        this.columns = read(file.name(), _ -> {
            List<Integer> all = IntStream.range(0, messages.schema().getFields().size())
                    .boxed()
                    .toList();
            try (LoadedBatch empty = new LoadedBatch(messages.schema(), all, allocator);
                    ArrowSource table = empty.toTable(context.resources())) {
                return table.columns();
            }
        });
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public ColumnFormat format(int column) {
        return ColumnFormat.plain(columns.get(column).type());
    }

    @Override
    public long maxRows() {
        return messages.batches().stream().mapToLong(Messages.Batch::rows).sum();
    }

    @Override
    public TableStatistics statistics() {
        return TableStatistics.ofRows(maxRows(), true, columns.size());
    }

    @Override
    public TableScan scan(ScanRequest request) {
        Queue<Reader> readers = new ConcurrentLinkedQueue<>();
        return new TableScan() {
            @Override
            public int morselCount() {
                return messages.batches().size();
            }

            @Override
            public BatchReader reader() {
                Reader reader = new Reader(request);
                readers.add(reader);
                return reader;
            }

            @Override
            public void close() {
                readers.forEach(Reader::release);
            }
        };
    }

    /// Arrow's classes meet damage with unchecked exceptions of many kinds.
    private <T> T read(String place, Read<T> read) {
        try (InputFile.Ranges ranges = file.open()) {
            return read.from(ranges);
        } catch (IOException failure) {
            throw FileErrors.at(place, FileErrors.of(failure));
        } catch (QueryException failure) {
            throw FileErrors.at(
                    place,
                    failure.state().equals(SqlState.INVALID_ARGUMENT) ? FileErrors.damaged(failure.reason()) : failure);
        } catch (RuntimeException failure) {
            throw FileErrors.at(
                    place, new QueryException(SqlState.UNREADABLE_FILE, "it is damaged (" + failure + ")", failure));
        }
    }

    private final class Reader implements BatchReader {
        private final List<Integer> wanted;
        private final List<Integer> places;
        private final QueryResources resources;
        private final Deque<Runnable> held = new ArrayDeque<>();
        private @Nullable BatchReader inner;
        private int morsel;
        private int morsels;

        Reader(ScanRequest request) {
            wanted = request.columns().stream().distinct().toList();
            places = request.columns().stream().map(wanted::indexOf).toList();
            resources = request.resources();
        }

        @Override
        public void open(int batch) {
            release();
            Allocator scratch = resources.allocator().child();
            held.push(scratch::close);
            ArrowSource table = read(file.name() + ", batch " + (batch + 1), ranges -> {
                try (LoadedBatch loaded = new LoadedBatch(messages.schema(), wanted, allocator)) {
                    loaded.load(ranges, messages.batches().get(batch));
                    return loaded.toTable(resources.withAllocator(scratch));
                }
            });
            held.push(table::close);
            TableScan scan = table.scan(new ScanRequest(places, List.of(), resources.withAllocator(scratch)));
            held.push(scan::close);
            inner = scan.reader();
            morsels = scan.morselCount();
            morsel = 0;
        }

        @Override
        public int next() {
            BatchReader reader = Objects.requireNonNull(inner);
            int rows = morsel == 0 ? 0 : reader.next();
            while (rows == 0 && morsel < morsels) {
                reader.open(morsel++);
                rows = reader.next();
            }
            return rows;
        }

        @Override
        public ColumnVector column(int column, long selection, int count) {
            return Objects.requireNonNull(inner).column(column, selection, count);
        }

        void release() {
            while (!held.isEmpty()) {
                held.pop().run();
            }
        }
    }
}
