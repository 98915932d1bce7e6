package dev.ingot.formats.file;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.filter.Renumbering;
import dev.ingot.runtime.filter.ScanFilter;
import dev.ingot.runtime.filter.Zone;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Decoder;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Selections;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/// The scan of one file, giving the columns of its table. It closes itself when the last reader has left its last
/// morsel, so that handles and buffers are held for as many files as there are threads.
final class MemberScan {
    private interface Supply {
        ColumnVector get(int rows, long selection, int count);
    }

    private final String name;
    private final List<Origin> origins;
    private final List<DataType> types;
    private final QueryResources resources;

    /// The file's columns that are read.
    private final List<Integer> stored = new ArrayList<>();

    /// For each column that the query asks for, its number in the file's scan if it has the same type there, or -1.
    private final int[] comparable;

    private final TableScan scan;
    private final BitSet opened = new BitSet();
    private int readers;
    private boolean closed;

    /// @param origins with `types`, the columns that the query asks for
    /// @param resources with an allocator that becomes this scan's own
    MemberScan(
            Member member,
            List<Origin> origins,
            List<DataType> types,
            List<ScanFilter> filters,
            QueryResources resources) {
        this.name = member.name();
        this.origins = origins;
        this.types = types;
        this.resources = resources;
        comparable = new int[origins.size()];
        Arrays.fill(comparable, -1);
        for (int column = 0; column < comparable.length; column++) {
            if (origins.get(column) instanceof Origin.Stored(int place, DataType type)) {
                comparable[column] = Widening.isNeedless(type, types.get(column)) ? stored.size() : -1;
                stored.add(place);
            }
        }
        scan = member.source().scan(new ScanRequest(stored, Renumbering.of(filters, comparable), resources));
    }

    int morselCount() {
        return scan.morselCount();
    }

    Zone zoneAtStart(int morsel, int column) {
        if (origins.get(column) instanceof Origin.Constant constant) {
            return constant.zone();
        }
        return comparable[column] < 0 ? Zone.UNKNOWN : scan.zoneAtStart(morsel, comparable[column]);
    }

    /// A reader for one thread, which calls [#leave] when it moves on to another file.
    synchronized BatchReader enter(long zeros) {
        readers++;
        BatchReader reader = scan.reader();
        Arena constants = new Arena(resources.allocator());
        Supply[] supplies = new Supply[origins.size()];
        int next = 0;
        for (int column = 0; column < supplies.length; column++) {
            supplies[column] = switch (origins.get(column)) {
                case Origin.Stored(var _, DataType type) -> supply(reader, next++, type, types.get(column));
                case Origin.Constant constant -> {
                    ColumnVector vector = constant.vector(zeros, constants);
                    yield (_, _, _) -> vector;
                }
            };
        }
        return new BatchReader() {
            private int rows;

            @Override
            public void open(int morsel) {
                noteOpened(morsel);
                reader.open(morsel);
            }

            @Override
            public int next() {
                rows = reader.next();
                return rows;
            }

            @Override
            public ColumnVector column(int column, long selection, int count) {
                return supplies[column].get(rows, selection, count);
            }
        };
    }

    synchronized void leave() {
        if (--readers == 0 && opened.cardinality() == scan.morselCount()) {
            close();
        }
    }

    synchronized void close() {
        if (!closed) {
            closed = true;
            scan.close();
            resources.allocator().close();
        }
    }

    private synchronized void noteOpened(int morsel) {
        opened.set(morsel);
    }

    private Supply supply(BatchReader reader, int column, DataType from, DataType to) {
        if (Widening.isNeedless(from, to)) {
            return (_, selection, count) -> reader.column(column, selection, count);
        }
        Widening widening = Widening.of(from, to);
        Decoder decoder = new Decoder(ColumnFormat.plain(from), resources.allocator(), resources.batchRows());
        Arena arena = new Arena(resources.allocator());
        NestedWriter out = new NestedWriter(arena);
        Encoding encoding = PackedArray.encoding(to);
        // The batch is built as one array, in which the rows that are not selected are NULL.
        return (rows, selection, count) -> {
            ColumnVector vector = decoder.decode(reader.column(column, selection, count), selection, count);
            arena.reset();
            try {
                for (int row = 0, index = 0; row < rows; row++) {
                    if (index < count && Selections.get(selection, index) == row) {
                        widening.push(vector, row, out);
                        index++;
                    } else {
                        out.pushNull();
                    }
                }
            } catch (QueryException failure) {
                throw FileErrors.at(name, failure);
            }
            out.endArray(0, encoding);
            return PackedArray.vector(out.pop(), encoding);
        };
    }
}
