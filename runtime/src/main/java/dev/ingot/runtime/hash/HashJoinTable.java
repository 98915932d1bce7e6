package dev.ingot.runtime.hash;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.kernel.Hashing;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.row.RowPage;
import dev.ingot.runtime.row.RowPartitioner;
import java.util.Arrays;
import java.util.List;

/// A table for any words: a directory of [Buckets] for each partition, each sized for the rows that it got.
public final class HashJoinTable implements JoinTable {
    private final JoinRows build;
    private final int partitionBits;
    private final List<RowPage> rows;

    /// For each partition, its directory's address and then its mask.
    private final long directories;
    private volatile boolean unique = true;

    public HashJoinTable(JoinRows build, QueryResources resources) {
        this.build = build;
        partitionBits = RowPartitioner.bitsFor(RowPage.countRows(build.keyed()));
        rows = partitionBits == 0
                ? build.keyed()
                : RowPartitioner.byHash(build.keyed(), build.stride(), partitionBits, resources);
        List<List<RowPage>> partitions =
                partitionBits == 0 ? List.of(rows) : rows.stream().map(List::of).toList();
        directories = resources.allocator().allocate(2L * Long.BYTES * partitions.size());
        long[] sizes = partitions.stream()
                .mapToLong(pages -> Buckets.directoryBytes(RowPage.countRows(pages)))
                .toArray();
        long directory = resources.allocator().allocate(Arrays.stream(sizes).sum());
        for (int partition = 0; partition < sizes.length; partition++) {
            Memory.putLong(descriptor(partition), directory);
            Memory.putLong(descriptor(partition) + Long.BYTES, sizes[partition] - 1);
            directory += sizes[partition];
        }
        resources.forEach(partitions.size(), partition -> fill(descriptor(partition), partitions.get(partition)));
    }

    /// How many of a hash's highest bits choose its partition.
    public int partitionBits() {
        return partitionBits;
    }

    @Override
    public int probe(long words, long selection, int count, long entries, long matched) {
        return confirm(words, findCandidates(words, selection, count, entries, matched), entries, matched);
    }

    @Override
    public boolean isUnique() {
        return unique;
    }

    @Override
    public List<RowPage> rows() {
        return rows;
    }

    /// Keeps the rows whose home bucket has their tag or is full. Nothing here branches on what was loaded.
    private int findCandidates(long words, long selection, int count, long entries, long candidates) {
        long directories = this.directories;
        int partitionBits = this.partitionBits;
        long out = candidates;
        for (int i = 0; i < count; i++) {
            long position = Memory.getInt(selection + ((long) i << 2));
            long hash = Hashing.mix(Memory.getLong(words + (position << 3)));
            long descriptor = directories + ((long) RowPartitioner.ofHash(hash, partitionBits) << 4);
            long bucket = Buckets.home(Memory.getLong(descriptor), Memory.getLong(descriptor + Long.BYTES), hash);
            long tags = Memory.getLong(bucket);
            long matches = Buckets.matches(tags, hash);
            long possible = -(matches | Buckets.isFull(tags)) >> 63;
            Memory.putLong(entries + (position << 3), Memory.getLong(Buckets.slot(bucket, matches)) & possible);
            Memory.putInt(out, (int) position);
            out += possible & Integer.BYTES;
        }
        return (int) ((out - candidates) >> 2);
    }

    private int confirm(long words, int count, long entries, long candidates) {
        long out = candidates;
        for (int i = 0; i < count; i++) {
            long position = Memory.getInt(candidates + ((long) i << 2));
            long word = Memory.getLong(words + (position << 3));
            long entry = entries + (position << 3);
            if (Memory.getLong(Memory.getLong(entry)) == word || search(word, entry)) {
                Memory.putInt(out, (int) position);
                out += Integer.BYTES;
            }
        }
        return (int) ((out - candidates) >> 2);
    }

    private boolean search(long word, long entry) {
        long hash = Hashing.mix(word);
        long descriptor = descriptor(RowPartitioner.ofHash(hash, partitionBits));
        long slot = Buckets.find(Memory.getLong(descriptor), Memory.getLong(descriptor + Long.BYTES), hash, word, 0);
        Memory.putLong(entry, slot == 0 ? 0 : Memory.getLong(slot));
        return slot != 0;
    }

    private long descriptor(int partition) {
        return directories + ((long) partition << 4);
    }

    private void fill(long descriptor, List<RowPage> pages) {
        long directory = Memory.getLong(descriptor);
        long mask = Memory.getLong(descriptor + Long.BYTES);
        Memory.fill(directory, mask + 1, (byte) 0);
        for (RowPage page : pages) {
            if (insert(directory, mask, page)) {
                unique = false;
            }
        }
    }

    /// Adds a page's rows, and says whether any word was there already.
    private boolean insert(long directory, long mask, RowPage page) {
        boolean repeated = false;
        for (long row = page.address(), end = page.end(); row < end; row += page.stride()) {
            long word = Memory.getLong(row);
            long hash = Hashing.mix(word);
            long slot = Buckets.find(directory, mask, hash, word, 0);
            if (slot == 0) {
                build.link(row, 0);
                Buckets.add(directory, mask, hash, row);
            } else {
                build.link(row, Memory.getLong(slot));
                Memory.putLong(slot, row);
                repeated = true;
            }
        }
        return repeated;
    }
}
