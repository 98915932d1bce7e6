package dev.ingot.runtime.sort;

import dev.ingot.runtime.exec.Progress;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.source.Breaker;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.Selections;
import java.util.List;

/// Gives back the first `limit` rows in the order of one or more keys.
///
/// Each writer collects candidates. When it has twice the limit it sorts them and keeps the better half, whose last
/// row is the bound that later rows must beat. Most fail on the first key, before any other column is read.
public final class TopN implements Breaker {
    /// The fewest new candidates between two sorts.
    private static final int MIN_SLACK = 128;

    private final ParallelSort sort;
    private final RowLayout layout;
    private final NormalizedKey key;
    private final SortKey first;
    private final long limit;
    private final QueryResources resources;

    public TopN(List<ColumnFormat> formats, List<SortKey> keys, long limit, QueryResources resources) {
        this.sort = new ParallelSort(formats, keys, resources);
        this.layout = sort.layout();
        this.key = sort.key();
        this.first = keys.getFirst();
        this.limit = limit;
        this.resources = resources;
    }

    @Override
    public Writer writer() {
        return new Candidates();
    }

    @Override
    public TableSource finish() {
        return sort.finish(limit);
    }

    private final class Candidates implements Writer {
        private final Entries entries = sort.newPart();
        private final Arena staging = new Arena(resources.allocator());
        private Arena kept = new Arena(resources.allocator());
        private Arena spare = new Arena(resources.allocator());
        private final Contenders contenders = new Contenders(first, layout, new Arena(resources.allocator()));

        /// The row to beat, or 0 while there is none, and its first word.
        private long boundRow;

        private long boundWord;

        @Override
        public Progress demand() {
            return limit == 0 ? Progress.DONE : Progress.MORE;
        }

        @Override
        public void accept(Batch batch) {
            int count = boundRow == 0 ? batch.rows() : contenders.pick(batch, boundRow);
            if (count == 0 || limit == 0) {
                return;
            }
            staging.reset();
            long row = staging.allocate((long) count * layout.width());
            layout.scatter(batch, boundRow == 0 ? Selections.IDENTITY : contenders.selection(), count, row);
            for (int i = 0; i < count; i++, row += layout.width()) {
                long word = key.firstWord(row);
                if (boundRow == 0 || key.precedes(word, row, boundWord, boundRow)) {
                    entries.add(word, layout.copy(row, kept));
                    if (entries.size() - limit >= Math.max(limit, MIN_SLACK)) {
                        keepBest();
                    }
                }
            }
        }

        private void keepBest() {
            long bytes = entries.size() * Entries.BYTES;
            long scratch = resources.allocator().allocate(bytes);
            new RunSorter(key, resources.cancellation()).sort(entries.start(), entries.start() + bytes, scratch);
            resources.allocator().free(scratch);
            entries.truncate(limit);
            for (long index = 0; index < limit; index++) {
                long entry = Entries.at(entries.start(), index);
                boundWord = Entries.word(entry);
                boundRow = layout.copy(Entries.row(entry), spare);
                Entries.put(entry, boundWord, boundRow);
            }
            Arena emptied = kept;
            emptied.reset();
            kept = spare;
            spare = emptied;
        }
    }
}
