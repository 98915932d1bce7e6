package dev.ingot.runtime.table;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.source.Breaker;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Dictionary;
import dev.ingot.runtime.vector.Selections;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Makes a [LoadedTable] of the rows that it is given, in the order of their morsels.
///
/// Each writer stages a row group at a time, and encodes it as narrowly as its own values allow, in the memory where
/// it will stay. At the end, only the groups that differ from the table's encoding are written again, so the peak is
/// little more than the table.
///
/// Batches may come in any encoding that suits their types. The table closes `owner` when it is freed; if no table
/// comes of the builder, its maker must.
public final class TableBuilder implements Breaker {
    /// A group is a morsel of a later scan, and smaller if its strings are long.
    private static final int GROUP_ROWS = RowGroupScan.MOST_MORSEL_ROWS;

    private static final long GROUP_STRING_BYTES = 16 << 20;

    /// Groups that are smaller than this on average, as after a selective filter, are packed together.
    private static final int LEAST_AVERAGE_ROWS = 2 * RowGroupScan.ZONE_ROWS;

    private record StagedGroup(int position, int sequence, int rows, List<Piece> pieces) {}

    private final List<Column> columns;
    private final IntFunction<@Nullable Dictionary> inherited;
    private final QueryResources resources;
    private final Allocator owner;
    private final Allocator storage;
    private final Allocator scratch;
    private final List<ColumnLoader> loaders = new ArrayList<>();
    private final Queue<StagedGroup> staged = new ConcurrentLinkedQueue<>();
    private boolean packed;

    public TableBuilder(List<String> names, List<ColumnFormat> formats, QueryResources resources, Allocator owner) {
        this(
                IntStream.range(0, names.size())
                        .mapToObj(i -> new Column(names.get(i), formats.get(i).type()))
                        .toList(),
                _ -> null,
                resources,
                owner);
    }

    /// Starts a table, or a segment of one.
    ///
    /// @param inherited a dictionary for a column to use if it holds all the values; it must outlive the table
    TableBuilder(
            List<Column> columns,
            IntFunction<@Nullable Dictionary> inherited,
            QueryResources resources,
            Allocator owner) {
        this.columns = columns;
        this.inherited = inherited;
        this.resources = resources;
        this.owner = owner;
        this.storage = owner.child();
        this.scratch = resources.allocator().child();
        Slab slab = new Slab(storage);
        for (Column column : columns) {
            loaders.add(
                    switch (column.type().carrier()) {
                        case BYTES -> new StringLoader(column.type(), inherited.apply(loaders.size()), slab);
                        default -> new FixedWidthLoader(column.type(), slab);
                    });
        }
    }

    @Override
    public boolean takesAnyEncoding() {
        return true;
    }

    @Override
    public Writer writer() {
        return new GroupWriter();
    }

    @Override
    public LoadedTable finish() {
        List<StagedGroup> ordered = staged.stream()
                .sorted(Comparator.comparingInt(StagedGroup::position).thenComparingInt(StagedGroup::sequence))
                .toList();
        List<ColumnLoader.Loaded> loaded = new ArrayList<>();
        for (ColumnLoader loader : loaders) {
            int column = loaded.size();
            loaded.add(loader.complete(
                    ordered.stream().map(group -> group.pieces().get(column)).toList(), resources));
        }
        scratch.close();
        List<RowGroup> groups = new ArrayList<>();
        long rows = 0;
        for (StagedGroup group : ordered) {
            int index = groups.size();
            groups.add(new RowGroup(
                    group.rows(),
                    loaded.stream()
                            .map(column -> StoredColumn.of(column.vectors().get(index)))
                            .toList()));
            rows += group.rows();
        }
        if (!packed && groups.size() > 1 && rows / groups.size() < LEAST_AVERAGE_ROWS) {
            try (storage) {
                return new TableBuilder(columns, inherited, resources, owner).load(groups);
            }
        }
        List<ColumnFormat> layouts =
                loaded.stream().map(ColumnLoader.Loaded::layout).toList();
        return new LoadedTable(columns, SurveyedRows.measure(layouts, groups, resources), owner);
    }

    /// Builds the table from other groups, of which it packs the small ones together.
    LoadedTable load(List<RowGroup> groups) {
        packed = true;
        return load(request -> new RowGroupScan(groups, request, GROUP_ROWS));
    }

    LoadedTable load(Function<ScanRequest, TableScan> source) {
        new Pass(source, resources).runOverAll(columns.size(), _ -> {
            GroupWriter writer = new GroupWriter();
            return (morsel, reader) -> {
                writer.beginMorsel(morsel);
                for (int rows = reader.next(); rows > 0; rows = reader.next()) {
                    resources.cancellation().check();
                    int count = rows;
                    writer.append(count, column -> reader.column(column, Selections.IDENTITY, count));
                }
                writer.endMorsel();
            };
        });
        return finish();
    }

    private final class GroupWriter implements Writer {
        private final List<ColumnLoader.Stage> stages =
                loaders.stream().map(loader -> loader.stage(scratch)).toList();
        private int position;
        private int sequence;
        private int rows;

        @Override
        public void beginMorsel(int morsel) {
            position = morsel;
        }

        @Override
        public void accept(Batch batch) {
            append(batch.rows(), batch.columns()::get);
        }

        void append(int count, IntFunction<ColumnVector> vectors) {
            if (rows + count > GROUP_ROWS) {
                seal();
            }
            long stringBytes = 0;
            for (int column = 0; column < stages.size(); column++) {
                stages.get(column).append(vectors.apply(column), count);
                stringBytes = Math.max(stringBytes, stages.get(column).stringBytes());
            }
            rows += count;
            if (stringBytes >= GROUP_STRING_BYTES) {
                seal();
            }
        }

        @Override
        public void endMorsel() {
            seal();
        }

        @Override
        public void finish() {
            seal();
        }

        private void seal() {
            if (rows > 0) {
                staged.add(new StagedGroup(
                        position,
                        sequence++,
                        rows,
                        stages.stream().map(ColumnLoader.Stage::seal).toList()));
                rows = 0;
            }
        }
    }
}
