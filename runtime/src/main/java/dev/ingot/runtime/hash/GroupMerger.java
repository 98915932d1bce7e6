package dev.ingot.runtime.hash;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.row.RowBuffer;
import dev.ingot.runtime.row.RowBytes;
import dev.ingot.runtime.row.RowPage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Joins the groups that threads found separately into one group for each key, in parallel.
public final class GroupMerger {
    private static final int BATCH = 1024;
    private static final int DENSE_SLICE = 1 << 14;

    /// One thread's generated code for adding groups' states to other groups.
    public interface Combiner {
        /// Adds each of `count` groups at `sources` to the one at `targets`; both are lists of addresses.
        ///
        /// @param table where the targets came from, if their keys are still to be compared
        void combine(long sources, long targets, int count, @Nullable HashGrouper table);
    }

    private final int payloadBytes;
    private final int stride;
    private final Function<Allocator, Combiner> combiners;
    private final QueryResources resources;

    /// Merged groups are allocated from `resources`, and each combiner works in the allocator that it is given.
    public GroupMerger(int payloadBytes, Function<Allocator, Combiner> combiners, QueryResources resources) {
        this.payloadBytes = payloadBytes;
        this.stride = RowBytes.stride(RowBytes.KEY_WORD, payloadBytes);
        this.combiners = combiners;
        this.resources = resources;
    }

    /// Merges the partitions of [HashGrouper]s. Small partitions are taken together.
    public List<RowPage> mergePartitions(List<List<List<RowPage>>> tables) {
        List<List<RowPage>> shares = new ArrayList<>();
        long rows = RowPage.SLICE_ROWS;
        for (int partition = 0; partition < tables.getFirst().size(); partition++) {
            if (rows >= RowPage.SLICE_ROWS) {
                shares.add(new ArrayList<>());
                rows = 0;
            }
            for (List<List<RowPage>> table : tables) {
                shares.getLast().addAll(table.get(partition));
                rows += RowPage.countRows(table.get(partition));
            }
        }
        return inParallel(shares.size(), (share, pairs) -> mergeByHash(shares.get(share), pairs));
    }

    /// Merges arrays that hold a payload for each word below `slots`. A payload of zeros is no group.
    public List<RowPage> mergeArrays(List<Long> arrays, int slots) {
        return inParallel(Math.ceilDiv(slots, DENSE_SLICE), (slice, pairs) -> {
            int from = slice * DENSE_SLICE;
            return mergeSlots(arrays, from, Math.min(slots, from + DENSE_SLICE), pairs);
        });
    }

    /// Puts the runs of [RunGrouper]s in order, and joins the groups that straddle morsels.
    public List<RowPage> mergeRuns(List<RunGrouper.Run> runs) {
        List<RunGrouper.Run> ordered = runs.stream()
                .sorted(Comparator.comparingInt(RunGrouper.Run::position))
                .toList();
        return inParallel(1, (_, pairs) -> {
            List<RowPage> merged = new ArrayList<>();
            for (RunGrouper.Run run : ordered) {
                for (RowPage page : run.groups()) {
                    long last = merged.isEmpty() ? 0 : merged.getLast().end() - stride;
                    if (last == 0 || Memory.getLong(last) != Memory.getLong(page.address())) {
                        merged.add(page);
                        continue;
                    }
                    pairs.add(page.address(), last);
                    if (page.rows() > 1) {
                        merged.add(page.slice(1, page.rows() - 1));
                    }
                }
            }
            pairs.flush(null);
            return merged;
        });
    }

    private List<RowPage> inParallel(int shares, BiFunction<Integer, Pairs, List<RowPage>> merge) {
        List<List<RowPage>> merged = new ArrayList<>(Collections.nCopies(shares, List.of()));
        resources.forEach(shares, share -> {
            try (Allocator scratch = resources.allocator().child()) {
                merged.set(share, merge.apply(share, new Pairs(scratch)));
            }
        });
        return merged.stream().flatMap(List::stream).toList();
    }

    private List<RowPage> mergeByHash(List<RowPage> pages, Pairs pairs) {
        HashGrouper table = new HashGrouper(
                pairs.scratch,
                new Arena(resources.allocator()),
                stride,
                0,
                RowPage.countRows(pages) + BATCH,
                Long.MAX_VALUE);
        long words = pairs.scratch.allocate(BATCH * Long.BYTES);
        for (List<RowPage> batch : RowPage.shares(pages, BATCH)) {
            for (RowPage page : batch) {
                for (long row = page.address(), end = page.end(); row < end; row += stride) {
                    long offset = (long) pairs.count++ << 3;
                    Memory.putLong(words + offset, Memory.getLong(row));
                    Memory.putLong(pairs.sources + offset, row);
                }
            }
            table.locate(words, pairs.count, pairs.targets);
            pairs.flush(table);
        }
        return table.drain().getFirst();
    }

    private List<RowPage> mergeSlots(List<Long> arrays, int from, int to, Pairs pairs) {
        long first = arrays.getFirst();
        for (long array : arrays.subList(1, arrays.size())) {
            for (long offset = (long) from * payloadBytes, end = (long) to * payloadBytes;
                    offset < end;
                    offset += payloadBytes) {
                if (!RowBytes.isZero(array + offset, payloadBytes)) {
                    pairs.add(array + offset - RowBytes.KEY_WORD, first + offset - RowBytes.KEY_WORD);
                }
            }
        }
        pairs.flush(null);
        RowBuffer groups = new RowBuffer(new Arena(resources.allocator()), stride);
        for (int slot = from; slot < to; slot++) {
            long payload = first + (long) slot * payloadBytes;
            if (!RowBytes.isZero(payload, payloadBytes)) {
                long group = groups.append();
                Memory.putLong(group, slot);
                RowBytes.copy(payload, group + RowBytes.KEY_WORD, payloadBytes);
            }
        }
        return groups.drain();
    }

    /// Groups that wait to be added to others. The combiner is compiled only if there turn out to be some.
    private final class Pairs {
        final Allocator scratch;
        final long sources;
        final long targets;
        int count;
        private @Nullable Combiner combiner;

        Pairs(Allocator scratch) {
            this.scratch = scratch;
            sources = scratch.allocate(BATCH * Long.BYTES);
            targets = scratch.allocate(BATCH * Long.BYTES);
        }

        void add(long source, long target) {
            Memory.putLong(sources + ((long) count << 3), source);
            Memory.putLong(targets + ((long) count << 3), target);
            if (++count == BATCH) {
                flush(null);
            }
        }

        void flush(@Nullable HashGrouper table) {
            if (count > 0) {
                if (combiner == null) {
                    combiner = combiners.apply(scratch);
                }
                combiner.combine(sources, targets, count, table);
                count = 0;
            }
        }
    }
}
