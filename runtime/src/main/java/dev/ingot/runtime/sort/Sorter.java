package dev.ingot.runtime.sort;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.row.RowBuffer;
import dev.ingot.runtime.row.RowPage;
import dev.ingot.runtime.source.BatchSink;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.Selections;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Keeps the rows of a window or a range join, and lays them side by side in the order of the keys. Rows that tie stay
/// in the order of their morsels.
public final class Sorter implements BatchSink {
    /// Lets the sort drop some of the rows that rank after `count` in their group.
    ///
    /// @param groupKeys how many of the first keys make a group
    /// @param dense whether rows that tie count as one
    public record RankLimit(int groupKeys, int count, boolean dense) {}

    private final ParallelSort sort;
    private final RowLayout layout;
    private final List<SortKey> keys;
    private final @Nullable RankLimit limit;
    private final Allocator allocator;
    private final Allocator unsorted;

    public Sorter(List<ColumnFormat> formats, List<SortKey> keys, QueryResources resources) {
        this(formats, keys, null, resources);
    }

    public Sorter(List<ColumnFormat> formats, List<SortKey> keys, @Nullable RankLimit limit, QueryResources resources) {
        this.sort = new ParallelSort(formats, keys, resources);
        this.layout = sort.layout();
        this.keys = keys;
        this.limit = limit != null && limit.count() <= TopRanks.MAX_COUNT ? limit : null;
        this.allocator = resources.allocator();
        this.unsorted = allocator.child();
    }

    public RowLayout layout() {
        return layout;
    }

    @Override
    public Writer writer() {
        return limit == null ? new Keeper() : new RankedKeeper(new TopRanks(layout, keys, limit, unsorted));
    }

    /// Moves the rows into their order, in memory from `target`. Their strings stay put.
    public RowPage finishAsRows(Allocator target) {
        RowPage rows = sort.sort(target);
        unsorted.close();
        return rows;
    }

    private class Keeper implements Writer {
        final RowBuffer buffer = new RowBuffer(new Arena(unsorted), layout.width());
        private final Arena strings = new Arena(allocator);
        int position;

        @Override
        public void beginMorsel(int position) {
            this.position = position;
        }

        @Override
        public void accept(Batch batch) {
            long rows = buffer.reserve(batch.rows());
            layout.scatter(batch, Selections.IDENTITY, batch.rows(), rows);
            RowPage page = new RowPage(rows, retain(rows, batch.rows()), layout.width());
            buffer.commit(page.end());
            layout.keepStrings(page, strings);
            keep(page);
        }

        /// Moves the rows that are needed to the front, and counts them.
        int retain(long rows, int count) {
            return count;
        }

        void keep(RowPage page) {
            sort.add(position, page);
        }
    }

    /// Rows are checked again at the end, or those that arrive from worst to best would all be sorted.
    private final class RankedKeeper extends Keeper {
        private final TopRanks ranks;
        private final List<ParallelSort.Part> held = new ArrayList<>();

        RankedKeeper(TopRanks ranks) {
            this.ranks = ranks;
        }

        @Override
        int retain(long rows, int count) {
            return ranks.offer(rows, count);
        }

        @Override
        void keep(RowPage page) {
            held.add(new ParallelSort.Part(position, page));
        }

        @Override
        public void finish() {
            for (ParallelSort.Part part : held) {
                RowPage page = part.rows();
                sort.add(part.position(), page.slice(0, ranks.recheck(page.address(), (int) page.rows())));
            }
        }
    }
}
