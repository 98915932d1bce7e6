package dev.ingot.runtime.hash;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.kernel.Hashing;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.row.RowBuffer;
import dev.ingot.runtime.row.RowBytes;
import dev.ingot.runtime.row.RowPage;
import dev.ingot.runtime.row.RowPartitioner;
import dev.ingot.runtime.vector.Selections;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Groups by hashing. Groups are appended to the partition of their hash, so the threads' groups can be merged a
/// partition at a time.
///
/// The directory grows up to a limit and then starts afresh, so a key may get several groups; the merge joins them.
public final class HashGrouper implements Grouper {
    private static final int FIRST_GROUPS = 256;
    private static final long BATCH_BYTES = (long) QueryResources.MAX_BATCH_ROWS * Long.BYTES;

    /// The neighbours that are compared to judge whether a batch's keys come in runs.
    private static final int SAMPLE = 32;

    /// After a restart, grouping that has kept more than this share of its rows is not worth its lookups.
    private static final double FUTILE_SHARE = 0.7;

    /// How many directories' worth of rows pass through before grouping is tried again.
    private static final int PASS_THROUGH_ROUNDS = 16;

    private final Allocator allocator;
    private final int stride;
    private final int partitionBits;
    private final long groupLimit;
    private final RowBuffer[] partitions;
    private final long hashes;
    private final long heads;
    private final long headGroups;
    private Directory directory;
    private @Nullable Shortcuts shortcuts;
    private long groups;
    private long rows;
    private long rowsToPass;
    private boolean restarted;

    /// Makes an empty table.
    ///
    /// @param allocator holds the directory, which [#drain()] frees
    /// @param arena holds the groups
    /// @param groupLimit how many groups the directory holds before it starts afresh
    public HashGrouper(
            Allocator allocator, Arena arena, int stride, int partitionBits, long expectedGroups, long groupLimit) {
        this.allocator = allocator;
        this.stride = stride;
        this.partitionBits = partitionBits;
        this.groupLimit = groupLimit;
        partitions = new RowBuffer[1 << partitionBits];
        Arrays.setAll(partitions, _ -> new RowBuffer(arena, stride));
        hashes = allocator.allocate(3 * BATCH_BYTES);
        heads = hashes + BATCH_BYTES;
        headGroups = heads + BATCH_BYTES;
        directory = emptyDirectory(Math.max(FIRST_GROUPS, Math.min(expectedGroups, groupLimit)));
    }

    @Override
    public void locate(long words, int count, long groups) {
        if (!comesInRuns(words, count)) {
            locateEach(words, count, groups);
            return;
        }
        // Rows of one key often lie together in a file that makes no promise of it. One lookup then serves a run.
        long last = heads;
        long previous = Memory.getLong(words);
        for (int i = 0; i < count; i++) {
            long word = Memory.getLong(words + ((long) i << 3));
            last += RunGrouper.changed(previous, word) & Long.BYTES;
            Memory.putLong(last, word);
            Memory.putLong(groups + ((long) i << 3), last - heads);
            previous = word;
        }
        locateEach(heads, (int) ((last - heads) >> 3) + 1, headGroups);
        for (int i = 0; i < count; i++) {
            long slot = groups + ((long) i << 3);
            Memory.putLong(slot, Memory.getLong(headGroups + Memory.getLong(slot)));
        }
    }

    private boolean comesInRuns(long words, int count) {
        if (count <= SAMPLE || (groups < FIRST_GROUPS && !restarted)) {
            return false;
        }
        long changes = 0;
        for (long word = words; word < words + SAMPLE * Long.BYTES; word += Long.BYTES) {
            changes -= RunGrouper.changed(Memory.getLong(word), Memory.getLong(word + Long.BYTES));
        }
        return changes <= SAMPLE / 2;
    }

    private void locateEach(long words, int count, long groups) {
        makeRoom(count);
        reviewShortcuts();
        if (shortcuts != null) {
            rows += count;
            takeShortcuts(shortcuts, words, count, groups);
            return;
        }
        Hashing.mixAll(words, count, hashes);
        if (rowsToPass > 0) {
            rowsToPass -= count;
            passThrough(words, count, groups);
            return;
        }
        rows += count;
        directory.findCandidates(hashes, count, groups);
        confirm(words, count, groups);
    }

    /// Keeps shortcuts for as long as the groups are few and most rows find one that exists.
    private void reviewShortcuts() {
        if (shortcuts != null && shortcuts.isCrowdedBy(groups)) {
            dropShortcuts();
        }
        if (shortcuts == null && !restarted && Shortcuts.pay(groups, rows)) {
            shortcuts = directory.shortcuts(groups, allocator);
        }
    }

    private void dropShortcuts() {
        if (shortcuts != null) {
            allocator.free(shortcuts.address());
            shortcuts = null;
        }
    }

    private void takeShortcuts(Shortcuts known, long words, int count, long groups) {
        long misses = hashes;
        int missed = known.find(words, count, groups, misses);
        for (int i = 0; i < missed; i++) {
            long offset = (long) Selections.get(misses, i) << 3;
            long word = Memory.getLong(words + offset);
            // Where keys drift, as times do, most misses are of a word that an earlier row of the batch has added.
            long group = known.find(word);
            if (group == 0) {
                group = findOrAdd(word, Hashing.mix(word), 0);
                known.add(group);
            }
            Memory.putLong(groups + offset, group);
        }
    }

    /// Another group with the same word, for a key that is not `group`'s although their hashes are equal.
    public long nextCandidate(long group) {
        long word = Memory.getLong(group);
        return findOrAdd(word, Hashing.mix(word), group);
    }

    /// Whether each key has one group only.
    public boolean isExact() {
        return !restarted;
    }

    /// The groups of each partition. The table is of no further use.
    public List<List<RowPage>> drain() {
        allocator.free(directory.address());
        allocator.free(hashes);
        dropShortcuts();
        return Arrays.stream(partitions).map(RowBuffer::drain).toList();
    }

    private void confirm(long words, int count, long candidates) {
        for (int i = 0; i < count; i++) {
            long offset = (long) i << 3;
            long word = Memory.getLong(words + offset);
            long candidate = Memory.getLong(candidates + offset);
            if (candidate == 0 || Memory.getLong(candidate) != word) {
                Memory.putLong(candidates + offset, findOrAdd(word, Memory.getLong(hashes + offset), 0));
            }
        }
    }

    private void passThrough(long words, int count, long groups) {
        for (int i = 0; i < count; i++) {
            long offset = (long) i << 3;
            Memory.putLong(groups + offset, append(Memory.getLong(words + offset), Memory.getLong(hashes + offset)));
        }
    }

    private long findOrAdd(long word, long hash, long previous) {
        long slot = directory.find(hash, word, previous);
        if (slot != 0) {
            return Memory.getLong(slot);
        }
        long group = append(word, hash);
        directory.add(hash, group);
        groups++;
        return group;
    }

    private long append(long word, long hash) {
        long group = partitions[RowPartitioner.ofHash(hash, partitionBits)].append();
        Memory.putLong(group, word);
        for (long field = group + RowBytes.KEY_WORD, end = group + stride; field < end; field += Long.BYTES) {
            Memory.putLong(field, 0);
        }
        return group;
    }

    /// Sees to it that `count` more groups fit, so that the directory stays put while a batch is in flight.
    private void makeRoom(int count) {
        // A batch may overfill a directory by half, so that a small one need not grow for rows that it mostly has.
        if (groups <= directory.capacity() && groups + count <= directory.capacity() * 3 / 2) {
            return;
        }
        dropShortcuts();
        Directory old = directory;
        if (groups + count <= groupLimit) {
            directory = emptyDirectory(Math.min(groupLimit, Math.max(groups + count, 4 * groups)));
            old.copyTo(directory);
        } else {
            rowsToPass = groups > FUTILE_SHARE * rows ? PASS_THROUGH_ROUNDS * groupLimit : 0;
            directory = emptyDirectory(Math.max(groupLimit, count));
            groups = 0;
            rows = 0;
            restarted = true;
        }
        allocator.free(old.address());
    }

    private Directory emptyDirectory(long capacity) {
        Directory empty = Directory.allocate(capacity, 0, allocator);
        empty.clear(0);
        return empty;
    }
}
