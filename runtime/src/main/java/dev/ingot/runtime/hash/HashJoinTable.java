package dev.ingot.runtime.hash;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.kernel.Hashing;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.row.RowPage;
import dev.ingot.runtime.row.RowPartitioner;
import java.util.List;

/// A table for any words. Its rows are partitioned by hash, and one thread fills each partition of the [Directory].
public final class HashJoinTable implements JoinTable {
    private final JoinRows build;
    private final int partitionBits;
    private final List<RowPage> rows;
    private final Directory directory;
    private volatile boolean unique = true;

    public HashJoinTable(JoinRows build, QueryResources resources) {
        this.build = build;
        long count = RowPage.countRows(build.keyed());
        partitionBits = RowPartitioner.bitsFor(count);
        rows = partitionBits == 0
                ? build.keyed()
                : RowPartitioner.byHash(build.keyed(), build.stride(), partitionBits, resources);
        directory = Directory.allocate(count, partitionBits, resources.allocator());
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
        Hashing.mixAll(words, count, hashes);
        directory.findCandidates(hashes, count, candidates);
        return confirm(words, selection, count, entries, matched, hashes, candidates);
    }

    @Override
    public boolean isUnique() {
        return unique;
    }

    @Override
    public List<RowPage> rows() {
        return rows;
    }

    /// Only a candidate that turns out wrong is a branch. Having none is not, since that may be as good as random.
    private int confirm(
            long words, long selection, int count, long entries, long matched, long hashes, long candidates) {
        long out = matched;
        for (int i = 0; i < count; i++) {
            long offset = (long) i << 3;
            long row = Memory.getLong(candidates + offset);
            long word = Memory.getLong(words + offset);
            long absent = (row - 1) >> 63;
            if (Memory.getLong(row | ((words + offset) & absent)) != word) {
                long slot = directory.find(Memory.getLong(hashes + offset), word, 0);
                row = slot == 0 ? 0 : Memory.getLong(slot);
                absent = (row - 1) >> 63;
            }
            long position = Memory.getInt(selection + ((long) i << 2));
            Memory.putLong(entries + (position << 3), row);
            Memory.putInt(out, (int) position);
            out += ~absent & Integer.BYTES;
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
