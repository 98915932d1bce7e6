package dev.ingot.runtime.sort;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.SpillFile;
import dev.ingot.runtime.row.RowBuffer;
import dev.ingot.runtime.row.RowPage;
import dev.ingot.runtime.source.Breaker;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.Selections;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/// Gives back the first `limit` rows in the order of the keys, however many there are. Rows that tie stay in the order
/// of their morsels.
///
/// It sorts in memory if it can. When there would be no room left to, a writer turns its rows into one of the
/// [SpilledRuns], which the scan of the result merges.
public final class SpillingSorter implements Breaker {
    /// However little room others leave, writers together may hold one in so many bytes of the limit.
    private static final int SHORTEST_RUNS_FRACTION = 16;

    private final ParallelSort sort;
    private final RowLayout layout;
    private final long limit;
    private final QueryResources resources;
    private final Allocator unsorted;
    private final List<Keeper> writers = new CopyOnWriteArrayList<>();
    private @Nullable SpilledRuns runs;

    public SpillingSorter(List<ColumnFormat> formats, List<SortKey> keys, long limit, QueryResources resources) {
        this.sort = new ParallelSort(formats, keys, resources);
        this.layout = sort.layout();
        this.limit = limit;
        this.resources = resources;
        this.unsorted = resources.allocator().child();
    }

    @Override
    public Writer writer() {
        Keeper keeper = new Keeper();
        writers.add(keeper);
        return keeper;
    }

    @Override
    public TableSource finish() {
        SpilledRuns spilled = runs;
        if (spilled == null) {
            writers.forEach(writer -> writer.parts.forEach(part -> sort.add(part.position(), part.rows())));
            RowPage sorted = sort.sort(resources.allocator());
            unsorted.close();
            return sort.table(sorted, limit);
        }
        resources.forEach(writers.size(), writer -> writers.get(writer).spill());
        return sort.table(spilled.layout(), spilled.finish(), false);
    }

    private synchronized SpilledRuns runs() {
        if (runs == null) {
            runs = new SpilledRuns(layout.formats(), sort.keys(), limit, resources);
        }
        return runs;
    }

    private final class Keeper implements Writer {
        private final List<ParallelSort.Part> parts = new ArrayList<>();
        private final Allocator rowMemory = unsorted.child();
        private final Arena rows = new Arena(rowMemory);
        private final Arena strings = new Arena(resources.allocator().child());
        private RowBuffer buffer = new RowBuffer(rows, layout.width());
        private @Nullable SpillFile file;
        private int position;

        @Override
        public void beginMorsel(int position) {
            this.position = position;
        }

        @Override
        public void accept(Batch batch) {
            RowPage page = new RowPage(buffer.reserve(batch.rows()), batch.rows(), layout.width());
            layout.scatter(batch, Selections.IDENTITY, batch.rows(), page.address());
            buffer.commit(page.end());
            layout.keepStrings(page, strings);
            parts.add(new ParallelSort.Part(position, page));
            if (mustSpill()) {
                spill();
            }
        }

        /// Sorting takes a second copy of the rows, and for a run both may be a word wider.
        private boolean mustSpill() {
            long toSort = unsorted.heldBytes() / layout.width() * (layout.width() + 2 * Long.BYTES);
            return !unsorted.hasRoomFor(toSort)
                    && unsorted.canSpill()
                    && rowMemory.heldBytes() + strings.allocator().heldBytes()
                            > unsorted.limit() / SHORTEST_RUNS_FRACTION / resources.threads();
        }

        void spill() {
            if (parts.isEmpty()) {
                return;
            }
            if (file == null) {
                file = runs().newFile();
            }
            runs().add(parts, rows::close, file);
            strings.close();
            parts.clear();
            buffer = new RowBuffer(rows, layout.width());
        }
    }
}
