package dev.ingot.runtime.sort;

import dev.ingot.runtime.exec.Progress;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.filter.Cutoff;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.row.RowBytes;
import dev.ingot.runtime.row.RowPage;
import dev.ingot.runtime.source.Breaker;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.Dictionary;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Selections;
import dev.ingot.runtime.vector.Strings;
import dev.ingot.runtime.vector.Views;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/// Gives back the first `limit` rows in the order of one or more keys.
///
/// Each writer collects candidates. When it has twice the limit it sorts them and keeps the better half, whose last
/// row is the bound that later rows must beat. Most fail on the first key, before any other column is read.
/// The scans below learn of that key through a [Cutoff].
public final class TopN implements Breaker {
    /// The fewest new candidates between two sorts within a batch.
    private static final int MIN_SLACK = 128;

    private static final int ALWAYS_KEPT = 1000;

    private final ParallelSort sort;
    private final RowLayout layout;
    private final NormalizedKey key;
    private final List<SortKey> keys;
    private final @Nullable Cutoff cutoff;
    private final long limit;
    private final QueryResources resources;
    private final List<Candidates> writers = new CopyOnWriteArrayList<>();

    /// Whether the candidates for such a limit are few enough to be kept in memory, with strings of a usual length.
    public static boolean fits(List<ColumnFormat> formats, long limit, QueryResources resources) {
        double candidates = 2.0 * limit * resources.threads();
        long bytes = (long) (candidates * (4L * new RowLayout(formats).width() + 2 * Entries.BYTES));
        return limit <= ALWAYS_KEPT
                || (limit < Long.MAX_VALUE
                        && (resources.allocator().hasRoomFor(bytes)
                                || !resources.allocator().canSpill()));
    }

    /// @param cutoff is kept up with the first key, which must then be neither nested nor a wide decimal
    public TopN(
            List<ColumnFormat> formats,
            List<SortKey> keys,
            long limit,
            @Nullable Cutoff cutoff,
            QueryResources resources) {
        this.sort = new ParallelSort(formats, keys, resources);
        this.layout = sort.layout();
        this.key = sort.key();
        this.keys = keys;
        this.cutoff = cutoff;
        this.limit = limit;
        this.resources = resources;
    }

    @Override
    public Writer writer() {
        Candidates candidates = new Candidates();
        writers.add(candidates);
        return candidates;
    }

    @Override
    public TableSource finish() {
        resources.forEach(
                writers.size(), writer -> sort.add(writer, writers.get(writer).rows()));
        return sort.table(sort.sort(resources.allocator()), limit);
    }

    private void tighten(Cutoff cutoff, long row) {
        int column = keys.getFirst().column();
        RowColumn first = RowColumn.of(new RowPage(row, 1, layout.width()), layout, column);
        Dictionary dictionary = layout.formats().get(column).dictionary();
        if (first.isNull(0)) {
            cutoff.tightenToNull();
        } else if (dictionary != null) {
            int code = (int) first.low(0);
            cutoff.tighten(
                    copyOf(Strings.address(dictionary.entries(), code), Strings.length(dictionary.entries(), code)));
        } else if (first.encoding() == Encoding.VIEWS) {
            cutoff.tighten(copyOf(Views.address(first.at(0)), Views.length(first.at(0))));
        } else if (first.isFloating()) {
            cutoff.tighten(first.floating(0));
        } else {
            cutoff.tighten(first.low(0));
        }
    }

    private static Bytes copyOf(long address, int length) {
        return new Bytes(Memory.getBytes(address, length));
    }

    private final class Candidates implements Writer {
        private final Entries entries = new Entries(resources.allocator());
        private final Arena staging = new Arena(resources.allocator());
        private Arena kept = new Arena(resources.allocator());
        private Arena spare = new Arena(resources.allocator());
        private final Contenders contenders = new Contenders(keys, layout, new Arena(resources.allocator()));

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
            // Behind a selective filter, waiting for more candidates would leave the scan without a bound for long.
            if (entries.size() - limit >= (boundRow == 0 ? 0 : limit)) {
                keepBest();
            }
        }

        /// The candidates, side by side.
        RowPage rows() {
            RowPage page =
                    new RowPage(staging.allocate(entries.size() * layout.width()), entries.size(), layout.width());
            for (long index = 0; index < page.rows(); index++) {
                RowBytes.copy(
                        Entries.row(Entries.at(entries.start(), index)),
                        page.address() + index * page.stride(),
                        page.stride());
            }
            entries.free();
            return page;
        }

        private void keepBest() {
            long bytes = entries.size() * Entries.BYTES;
            long scratch = resources.allocator().allocate(bytes);
            new KeySorter(key, resources.cancellation()).sort(entries.start(), entries.start() + bytes, scratch);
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
            if (cutoff != null) {
                tighten(cutoff, boundRow);
            }
        }
    }
}
