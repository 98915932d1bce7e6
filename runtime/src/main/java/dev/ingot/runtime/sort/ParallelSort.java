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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Collects the entries of a sort's writers, sorts them as one run for each thread, and merges the runs pairwise.
final class ParallelSort {
    /// Fewer batches' worth of entries than this are not worth a thread.
    private static final int BATCHES_PER_RUN = 4;

    private final RowLayout layout;
    private final List<SortKey> keys;
    private final NormalizedKey key;
    private final QueryResources resources;
    private final List<Entries> parts = new ArrayList<>();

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

    /// An array for one writer to fill.
    synchronized Entries newPart() {
        Entries part = new Entries(resources.allocator());
        parts.add(part);
        return part;
    }

    /// The first `limit` rows of all parts, in order.
    synchronized TableSource finish(long limit) {
        long count = count();
        long sorted = sort(count);
        long rows = Math.min(count, limit);
        return new KeptRows(sortedFormats(), rows, request -> new SortedScan(layout, sorted, rows, request));
    }

    /// Copies the first `limit` rows of all parts side by side, in order.
    synchronized RowPage finishAsRows(long limit, Allocator target) {
        long count = count();
        long sorted = sort(count);
        long rows = Math.min(count, limit);
        int width = layout.width();
        RowPage page = new RowPage(target.allocate(rows * width), rows, width);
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
        for (Entries part : parts) {
            count += part.size();
        }
        return count;
    }

    private long sort(long count) {
        int runs = Math.clamp(count / ((long) BATCHES_PER_RUN * resources.batchRows()), 1, resources.threads());
        long[] bounds = new long[runs + 1];
        Arrays.setAll(bounds, run -> count * run / runs);
        Allocator allocator = resources.allocator();
        long entries = allocator.allocate(count * Entries.BYTES);
        resources.forEach(runs, run -> collect(bounds[run], bounds[run + 1], entries));
        parts.forEach(Entries::free);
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

    /// Copies the entries from index `from` up to index `to`, counting through all parts, to their places in `target`.
    private void collect(long from, long to, long target) {
        long first = 0;
        for (Entries part : parts) {
            long start = Math.max(from, first);
            long end = Math.min(to, first + part.size());
            if (start < end) {
                Memory.copy(
                        Entries.at(part.start(), start - first),
                        Entries.at(target, start),
                        (end - start) * Entries.BYTES);
            }
            first += part.size();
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
