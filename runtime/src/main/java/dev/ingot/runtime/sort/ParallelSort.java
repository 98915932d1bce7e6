package dev.ingot.runtime.sort;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.row.RowBytes;
import dev.ingot.runtime.row.RowPage;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.store.KeptRows;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.Guarantees;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/// Collects the rows of a sort's writers, sorts them as one run for each thread, and merges the runs pairwise.
final class ParallelSort {
    /// Fewer batches' worth of entries than this are not worth a thread.
    private static final int BATCHES_PER_RUN = 4;

    private static final int WORDS_AT_ONCE = 1 << 10;

    /// Rows from the morsel at `position`.
    record Part(int position, RowPage rows) {}

    private final RowLayout layout;
    private final List<SortKey> keys;
    private final NormalizedKey key;
    private final QueryResources resources;
    private final List<Part> parts = new ArrayList<>();

    ParallelSort(List<ColumnFormat> formats, List<SortKey> keys, QueryResources resources) {
        this.layout = new RowLayout(formats);
        this.keys = keys;
        this.key = new NormalizedKey(layout, keys);
        this.resources = resources;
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

    /// The first `limit` rows of all parts, in order.
    synchronized TableSource finish(long limit) {
        long count = count();
        long sorted = sort(count);
        long rows = Math.min(count, limit);
        return new KeptRows(sortedFormats(), rows, request -> new SortedScan(layout, sorted, rows, request));
    }

    /// Copies the rows of all parts side by side, in order.
    synchronized RowPage finishAsRows(Allocator target) {
        long count = count();
        long sorted = sort(count);
        int width = layout.width();
        RowPage page = new RowPage(target.allocate(count * width), count, width);
        RowPage.forEach(List.of(page), resources, slice -> {
            long entry = Entries.at(sorted, (slice.address() - page.address()) / width);
            for (long row = slice.address(); row < slice.end(); row += width, entry += Entries.BYTES) {
                RowBytes.copy(Entries.row(entry), row, width);
            }
        });
        resources.allocator().free(sorted);
        return page;
    }

    private long count() {
        long count = 0;
        for (Part part : parts) {
            count += part.rows().rows();
        }
        return count;
    }

    private long sort(long count) {
        int runs = Math.clamp(count / ((long) BATCHES_PER_RUN * resources.batchRows()), 1, resources.threads());
        long[] bounds = new long[runs + 1];
        Arrays.setAll(bounds, run -> count * run / runs);
        Allocator allocator = resources.allocator();
        long entries = allocator.allocate(count * Entries.BYTES);
        parts.sort(Comparator.comparingInt(Part::position));
        resources.forEach(runs, run -> collect(bounds[run], bounds[run + 1], entries));
        long scratch = allocator.allocate(count * Entries.BYTES);
        resources.forEach(
                runs,
                run -> new RunSorter(key, resources.cancellation())
                        .sort(
                                Entries.at(entries, bounds[run]),
                                Entries.at(entries, bounds[run + 1]),
                                Entries.at(scratch, bounds[run])));
        long source = entries;
        long target = scratch;
        for (int width = 1; width < runs; width *= 2) {
            mergePairs(bounds, width, source, target);
            long merged = target;
            target = source;
            source = merged;
        }
        allocator.free(target);
        return source;
    }

    /// Writes the entries of the rows from index `from` up to index `to`, counting through all parts.
    private void collect(long from, long to, long target) {
        long[] words = new long[(int) Math.min(WORDS_AT_ONCE, to - from)];
        long first = 0;
        for (Part part : parts) {
            RowPage page = part.rows();
            long end = Math.min(to, first + page.rows());
            for (long start = Math.max(from, first); start < end; start += words.length) {
                int count = (int) Math.min(words.length, end - start);
                long rows = page.address() + (start - first) * page.stride();
                key.firstWords(rows, page.stride(), count, words);
                for (int i = 0; i < count; i++) {
                    Entries.put(Entries.at(target, start + i), words[i], rows + (long) i * page.stride());
                }
            }
            first += page.rows();
        }
    }

    /// Merges sorted stretches of `width` runs into stretches of twice as many. Each thread writes one run's worth.
    private void mergePairs(long[] bounds, int width, long source, long target) {
        int runs = bounds.length - 1;
        resources.forEach(runs, run -> {
            int firstRun = run - run % (2 * width);
            long first = bounds[firstRun];
            new RunMerger(
                            key,
                            Entries.at(source, first),
                            Entries.at(source, bounds[Math.min(runs, firstRun + width)]),
                            Entries.at(source, bounds[Math.min(runs, firstRun + 2 * width)]))
                    .merge(bounds[run] - first, bounds[run + 1] - first, Entries.at(target, first));
        });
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
