package dev.ingot.runtime.sort;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.row.RowBytes;
import dev.ingot.runtime.row.RowPage;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.store.KeptRows;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.Guarantees;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/// Collects the rows of a sort's writers, and moves them side by side into their order. Rows that tie keep theirs.
///
/// All threads deal the rows into [Buckets] small enough for the cache, and then sort a bucket each. A bucket that
/// comes out large is dealt again, by a later word if its own are all equal.
final class ParallelSort {
    private static final int BATCHES_PER_BUCKET = 2;
    /// Fewer batches' worth of rows than this are not worth dealing.
    private static final int BATCHES_WORTH_DEALING = 8;
    private static final int MAX_BUCKETS = 1 << 10;
    private static final int SAMPLES_PER_BUCKET = 8;
    private static final int SHARES_PER_THREAD = 2;
    private static final int WORDS_AT_ONCE = 1 << 10;

    /// Rows from the morsel at `position`.
    record Part(int position, RowPage rows) {}

    /// Rows that tie on every word before the one at `level` and `depth`.
    private record Stretch(RowPage rows, int level, int depth) {}

    /// Takes the words of some adjacent rows.
    private interface WordConsumer {
        void accept(long rows, int count, long[] words);
    }

    private final RowLayout layout;
    private final List<SortKey> keys;
    private final NormalizedKey key;
    private final QueryResources resources;
    private final List<Part> parts = new ArrayList<>();
    private final ArrayDeque<Stretch> pending = new ArrayDeque<>();

    ParallelSort(List<ColumnFormat> formats, List<SortKey> keys, QueryResources resources) {
        this(new RowLayout(formats), keys, resources);
    }

    private ParallelSort(RowLayout layout, List<SortKey> keys, QueryResources resources) {
        this.layout = layout;
        this.keys = keys;
        this.key = new NormalizedKey(layout, keys);
        this.resources = resources;
    }

    /// A sort by the same keys that has no rows yet.
    ParallelSort emptyOn(QueryResources other) {
        return new ParallelSort(layout, keys, other);
    }

    QueryResources resources() {
        return resources;
    }

    List<SortKey> keys() {
        return keys;
    }

    RowLayout layout() {
        return layout;
    }

    NormalizedKey key() {
        return key;
    }

    /// Takes rows of the morsel at `position`, whose parts come in their order.
    synchronized void add(int position, RowPage rows) {
        parts.add(new Part(position, rows));
    }

    /// The first `limit` of the sorted rows, as a table.
    TableSource table(RowPage sorted, long limit) {
        RowPage rows = sorted.slice(0, Math.min(sorted.rows(), limit));
        return table(layout, new SortedScan.InMemory(rows, resources.batchRows()), true);
    }

    /// Sorted rows as a table. Their layout may have more columns after this sort's.
    TableSource table(RowLayout stored, SortedScan.Morsels morsels, boolean inMemory) {
        return new KeptRows(
                sortedFormats(), morsels.rows(), inMemory, request -> new SortedScan(stored, morsels, request));
    }

    /// The rows of all parts in order, in memory from `target`.
    synchronized RowPage sort(Allocator target) {
        parts.sort(Comparator.comparingInt(Part::position));
        List<RowPage> pages = parts.stream().map(Part::rows).toList();
        long count = RowPage.countRows(pages);
        RowPage all = new RowPage(target.allocate(count * layout.width()), count, layout.width());
        long large = Math.max((long) BATCHES_WORTH_DEALING * resources.batchRows(), 4 * count / MAX_BUCKETS);
        if (count <= large) {
            sortAlone(pages, all);
            return all;
        }
        deal(pages, new Stretch(all, 0, 0), all);
        List<RowPage> small = new ArrayList<>();
        for (Stretch stretch = pending.poll(); stretch != null; stretch = pending.poll()) {
            if (stretch.rows().rows() > large) {
                dealInPlace(stretch);
            } else {
                small.add(stretch.rows());
            }
        }
        resources.forEach(small.size(), bucket -> sortInPlace(small.get(bucket)));
        return all;
    }

    private void dealInPlace(Stretch stretch) {
        RowPage rows = stretch.rows();
        RowPage copy =
                new RowPage(resources.allocator().allocate(rows.end() - rows.address()), rows.rows(), rows.stride());
        if (deal(List.of(rows), stretch, copy)) {
            RowPage.forEach(
                    List.of(copy),
                    resources,
                    slice -> Memory.copy(
                            slice.address(),
                            rows.address() + (slice.address() - copy.address()),
                            slice.end() - slice.address()));
        }
        resources.allocator().free(copy.address());
    }

    /// Writes `pages` to `target` bucket by bucket, and leaves pending the parts of `stretch` that those will fill.
    /// Says whether it wrote them, which it need not if they would end up just where they are.
    private boolean deal(List<RowPage> pages, Stretch stretch, RowPage target) {
        long rows = target.rows();
        int wanted = Math.clamp(rows / ((long) BATCHES_PER_BUCKET * resources.batchRows()), 2, MAX_BUCKETS);
        long[] sample = RowPage.shares(pages, Math.max(1, rows / ((long) wanted * SAMPLES_PER_BUCKET))).stream()
                .mapToLong(share -> key.word(share.getFirst().address(), stretch.level(), stretch.depth()))
                .toArray();
        Buckets buckets = new Buckets(sample, wanted);
        List<List<RowPage>> shares = RowPage.shares(pages, Math.ceilDiv(rows, SHARES_PER_THREAD * resources.threads()));
        long shareRows = RowPage.countRows(shares.getFirst());
        long chosen = resources.allocator().allocate(rows * Short.BYTES);
        long[][] cursors = new long[shares.size()][];
        resources.forEach(
                shares.size(),
                share -> cursors[share] =
                        choose(shares.get(share), stretch, buckets, chosen + share * shareRows * Short.BYTES));
        boolean moves = target.address() == stretch.rows().address();
        long next = 0;
        for (int bucket = 0; bucket < buckets.count(); bucket++) {
            long first = next;
            for (long[] cursor : cursors) {
                long held = cursor[bucket];
                cursor[bucket] = target.address() + next * target.stride();
                next += held;
            }
            moves |= next > first && next - first < rows;
            defer(stretch, stretch.rows().slice(first, next - first), buckets.isOneWord(bucket), buckets.word(bucket));
        }
        if (moves) {
            resources.forEach(
                    shares.size(),
                    share -> scatter(shares.get(share), chosen + share * shareRows * Short.BYTES, cursors[share]));
        }
        resources.allocator().free(chosen);
        return moves;
    }

    /// Writes each row's bucket to `chosen`, and counts the rows of each.
    private long[] choose(List<RowPage> pages, Stretch stretch, Buckets buckets, long chosen) {
        long[] counts = new long[buckets.count()];
        long[] next = {chosen};
        forWords(pages, stretch.level(), stretch.depth(), (_, count, words) -> {
            long slots = next[0];
            for (int i = 0; i < count; i++) {
                int bucket = buckets.of(words[i]);
                counts[bucket]++;
                Memory.putShort(slots + (long) i * Short.BYTES, (short) bucket);
            }
            next[0] += (long) count * Short.BYTES;
        });
        return counts;
    }

    private void scatter(List<RowPage> pages, long chosen, long[] cursors) {
        for (RowPage page : pages) {
            resources.cancellation().check();
            scatter(page, chosen, cursors);
            chosen += page.rows() * Short.BYTES;
        }
    }

    private static void scatter(RowPage page, long chosen, long[] cursors) {
        int width = page.stride();
        for (long row = page.address(), end = page.end(); row < end; row += width, chosen += Short.BYTES) {
            int bucket = Memory.getShort(chosen);
            RowBytes.copy(row, cursors[bucket], width);
            cursors[bucket] += width;
        }
    }

    /// Notes a bucket of `whole` as still to be sorted, unless its rows tie on every word.
    private void defer(Stretch whole, RowPage bucket, boolean isOneWord, long word) {
        if (bucket.rows() < 2) {
            return;
        }
        if (!isOneWord) {
            pending.add(new Stretch(bucket, whole.level(), whole.depth()));
        } else if (key.goesOn(whole.level(), word)) {
            pending.add(new Stretch(bucket, whole.level(), whole.depth() + 1));
        } else if (whole.level() + 1 < key.levels()) {
            pending.add(new Stretch(bucket, whole.level() + 1, 0));
        }
    }

    private void sortInPlace(RowPage rows) {
        long bytes = rows.end() - rows.address();
        RowPage copy = new RowPage(resources.allocator().allocate(bytes), rows.rows(), rows.stride());
        Memory.copy(rows.address(), copy.address(), bytes);
        sortAlone(List.of(copy), rows);
        resources.allocator().free(copy.address());
    }

    /// Writes `pages` to `target` in order, on this thread.
    private void sortAlone(List<RowPage> pages, RowPage target) {
        int width = target.stride();
        long entries = resources.allocator().allocate(2 * target.rows() * Entries.BYTES);
        long end = Entries.at(entries, target.rows());
        long[] next = {entries};
        forWords(pages, 0, 0, (rows, count, words) -> {
            long first = next[0];
            for (int i = 0; i < count; i++) {
                Entries.put(Entries.at(first, i), words[i], rows + (long) i * width);
            }
            next[0] = Entries.at(first, count);
        });
        new KeySorter(key, resources.cancellation()).sort(entries, end, end);
        for (long entry = entries, row = target.address(); entry < end; entry += Entries.BYTES, row += width) {
            RowBytes.copy(Entries.row(entry), row, width);
        }
        resources.allocator().free(entries);
    }

    private void forWords(List<RowPage> pages, int level, int depth, WordConsumer consumer) {
        long[] words = new long[(int) Math.min(WORDS_AT_ONCE, RowPage.countRows(pages))];
        for (RowPage page : pages) {
            for (long from = 0; from < page.rows(); from += words.length) {
                resources.cancellation().check();
                int count = (int) Math.min(words.length, page.rows() - from);
                long rows = page.address() + from * page.stride();
                key.words(rows, page.stride(), count, level, depth, words);
                consumer.accept(rows, count, words);
            }
        }
    }

    /// Sorting undoes the order that columns had, and gives one to the first key.
    private List<ColumnFormat> sortedFormats() {
        List<ColumnFormat> formats = new ArrayList<>();
        for (ColumnFormat format : layout.formats()) {
            Guarantees known = format.guarantees();
            boolean ascending = !keys.isEmpty()
                    && keys.getFirst().column() == formats.size()
                    && keys.getFirst().ascending()
                    && !known.nullable();
            formats.add(new ColumnFormat(
                    format.type(),
                    format.encoding(),
                    format.dictionary(),
                    new Guarantees(known.nullable(), known.range(), known.unique(), ascending, known.stable())));
        }
        return formats;
    }
}
