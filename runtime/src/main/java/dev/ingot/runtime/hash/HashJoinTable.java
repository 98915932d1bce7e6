package dev.ingot.runtime.hash;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.kernel.Hashing;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.row.RowPage;
import dev.ingot.runtime.row.RowPartitioner;
import dev.ingot.runtime.vector.Selections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/// A table for any words. Its rows are partitioned by hash, and one thread fills each partition of the [Directory].
public final class HashJoinTable implements JoinTable {
    private final JoinRows build;
    private final int partitionBits;
    private final List<RowPage> rows;
    private final Directory directory;
    private final Allocator allocator;
    private final long rowCount;
    private final AtomicLong lookups = new AtomicLong();
    private volatile @Nullable Shortcuts shortcuts;
    private volatile boolean unique = true;

    public HashJoinTable(JoinRows build, QueryResources resources) {
        this.build = build;
        allocator = resources.allocator();
        rowCount = RowPage.countRows(build.keyed());
        partitionBits = RowPartitioner.bitsFor(rowCount);
        rows = partitionBits == 0
                ? build.keyed()
                : RowPartitioner.byHash(build.keyed(), build.stride(), partitionBits, resources);
        directory = Directory.allocate(rowCount, partitionBits, resources.allocator());
        resources.forEach(1 << partitionBits, partition -> {
            directory.clear(partition);
            for (RowPage page : partitionBits == 0 ? rows : List.of(rows.get(partition))) {
                if (insert(page)) {
                    unique = false;
                }
            }
        });
    }

    /// How many of a hash's highest bits choose its partition.
    public int partitionBits() {
        return partitionBits;
    }

    @Override
    public int probe(long words, long selection, int count, long entries, long matched, long scratch) {
        long hashes = scratch;
        long candidates = scratch + ((long) count << 3);
        Shortcuts shortcuts = shortcutsAfter(count);
        if (shortcuts != null && shortcuts.suit(words, count, candidates, scratch)) {
            boolean inPlace = Selections.isDense(selection, count);
            long found = inPlace ? entries : candidates;
            boolean all = findMissed(words, scratch, shortcuts.find(words, count, found, scratch), found);
            if (all && inPlace) {
                Memory.copy(selection, matched, (long) count * Integer.BYTES);
                return count;
            }
            return keepFound(selection, count, entries, matched, found);
        }
        Hashing.mixAll(words, count, hashes);
        directory.findCandidates(hashes, count, candidates);
        return confirm(words, selection, count, entries, matched, candidates);
    }

    @Override
    public boolean isUnique() {
        return unique;
    }

    @Override
    public List<RowPage> rows() {
        return rows;
    }

    /// The thread whose lookups make shortcuts pay builds them, while the others go on without. Estimates would not do:
    /// a scan's filters often leave few rows to probe.
    private @Nullable Shortcuts shortcutsAfter(int newLookups) {
        if (shortcuts == null && Shortcuts.pay(rowCount, Long.MAX_VALUE)) {
            long total = lookups.addAndGet(newLookups);
            if (Shortcuts.pay(rowCount, total) && !Shortcuts.pay(rowCount, total - newLookups)) {
                shortcuts = directory.shortcuts(rowCount, allocator);
            }
        }
        return shortcuts;
    }

    /// The first row with a word, or 0.
    public long first(long word) {
        return directory.first(word);
    }

    /// Looks up the words that have no shortcut, and says whether all of them have a row.
    private boolean findMissed(long words, long misses, int count, long found) {
        boolean all = true;
        for (int i = 0; i < count; i++) {
            long offset = (long) Selections.get(misses, i) << 3;
            long row = directory.first(Memory.getLong(words + offset));
            Memory.putLong(found + offset, row);
            all &= row != 0;
        }
        return all;
    }

    private static int keepFound(long selection, int count, long entries, long matched, long found) {
        long out = matched;
        for (int i = 0; i < count; i++) {
            out = keep(selection, i, Memory.getLong(found + ((long) i << 3)), entries, out);
        }
        return (int) ((out - matched) >> 2);
    }

    /// Notes the row, or 0, that the `index`th word has found, and gives the place of the next match.
    private static long keep(long selection, int index, long row, long entries, long out) {
        long position = Memory.getInt(selection + ((long) index << 2));
        Memory.putLong(entries + (position << 3), row);
        Memory.putInt(out, (int) position);
        return out + (-row >>> 63 << 2);
    }

    /// Only a candidate that turns out wrong is a branch. Having none is not, since that may be as good as random.
    private int confirm(long words, long selection, int count, long entries, long matched, long candidates) {
        long out = matched;
        for (int i = 0; i < count; i++) {
            long offset = (long) i << 3;
            long row = Memory.getLong(candidates + offset);
            long word = Memory.getLong(words + offset);
            long absent = (row - 1) >> 63;
            if (Memory.getLong(row | ((words + offset) & absent)) != word) {
                row = directory.first(word);
            }
            out = keep(selection, i, row, entries, out);
        }
        return (int) ((out - matched) >> 2);
    }

    /// Adds a page's rows, and says whether any word was there already.
    private boolean insert(RowPage page) {
        boolean repeated = false;
        for (long row = page.address(), end = page.end(); row < end; row += page.stride()) {
            long word = Memory.getLong(row);
            long hash = Hashing.mix(word);
            long slot = directory.find(hash, word, 0);
            if (slot == 0) {
                build.link(row, 0);
                directory.add(hash, row);
            } else {
                build.link(row, Memory.getLong(slot));
                Memory.putLong(slot, row);
                repeated = true;
            }
        }
        return repeated;
    }
}
