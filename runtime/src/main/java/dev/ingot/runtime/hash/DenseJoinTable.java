package dev.ingot.runtime.hash;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.filter.KeySet;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.row.IntegerField;
import dev.ingot.runtime.row.RowBytes;
import dev.ingot.runtime.row.RowPage;
import dev.ingot.runtime.type.Range;
import java.util.List;

/// A table for words in a small range: a bitmap of the keys, and for each of its words the count of keys before it.
/// A key's rank among the keys is then its place in an array with no gaps, whatever gaps the keys have.
///
/// With unique keys that array holds the payloads themselves; otherwise it holds the first row of each chain.
public final class DenseJoinTable implements JoinTable {
    private static final int SLICE_WORDS = 1 << 15;

    private final Range range;
    private final long bits;
    private final long ranks;
    private final long distinct;
    private final boolean unique;
    private final boolean followsHeads;
    private final long base;
    private final int stride;
    private final List<RowPage> rows;

    DenseJoinTable(JoinRows build, Range range, QueryResources resources) {
        this.range = range;
        bits = KeySets.bitmap(build.keyed(), IntegerField.WORD, range, resources);
        ranks = resources.allocator().allocate(KeySets.bitmapWords(range) * Integer.BYTES);
        distinct = countKeys(resources);
        unique = distinct == RowPage.countRows(build.keyed());
        followsHeads = !unique && build.chained();
        if (followsHeads) {
            stride = Long.BYTES;
            base = KeySets.cleared(distinct * stride, resources);
            rows = build.keyed();
            RowPage.forEach(build.keyed(), resources, page -> chain(page, build));
        } else {
            // Entries point a header's length before each payload, so that its fields keep their offsets.
            int header = JoinRows.headerBytes(build.chained());
            stride = build.chained() ? build.payloadBytes() : 0;
            base = resources.allocator().allocate(distinct * stride) - header;
            rows = List.of(new RowPage(base, distinct, stride));
            if (stride > 0) {
                RowPage.forEach(build.keyed(), resources, page -> place(page, header));
            }
        }
    }

    @Override
    public Range words() {
        return range;
    }

    KeySet keys() {
        return hasEveryKey() ? new KeySet.Bounds(range) : new KeySet.Bitmap(range, bits);
    }

    @Override
    public int probe(long words, long selection, int count, long entries, long matched, long scratch) {
        int matches = hasEveryKey()
                ? probeRange(words, selection, count, entries, matched)
                : probeBitmap(words, selection, count, entries, matched);
        if (followsHeads) {
            for (int i = 0; i < matches; i++) {
                long entry = entries + ((long) Memory.getInt(matched + ((long) i << 2)) << 3);
                Memory.putLong(entry, Memory.getLong(Memory.getLong(entry)));
            }
        }
        return matches;
    }

    @Override
    public boolean isUnique() {
        return unique;
    }

    @Override
    public List<RowPage> rows() {
        return rows;
    }

    public long bits() {
        return bits;
    }

    public long ranks() {
        return ranks;
    }

    /// With unique keys, the entry of the key of rank 0. The others follow at a distance of [#stride()].
    public long base() {
        return base;
    }

    public int stride() {
        return stride;
    }

    /// How many keys come before one that is present, `offset` past the least.
    public static long rank(long bits, long ranks, long offset) {
        return (long) Memory.getInt(ranks + (offset >>> 6 << 2))
                + Long.bitCount(Memory.getLong(bits + (offset >>> 6 << 3)) << ~offset)
                - 1;
    }

    public boolean hasEveryKey() {
        return distinct == range.size();
    }

    private int probeRange(long words, long selection, int count, long entries, long matched) {
        long min = range.min();
        long size = range.size();
        long base = this.base;
        long stride = this.stride;
        long out = matched;
        for (int i = 0; i < count; i++) {
            long position = Memory.getInt(selection + ((long) i << 2));
            long offset = Memory.getLong(words + ((long) i << 3)) - min;
            long hit = isBelow(offset, size);
            Memory.putLong(entries + (position << 3), base + offset * stride & hit);
            Memory.putInt(out, (int) position);
            out += hit & Integer.BYTES;
        }
        return (int) ((out - matched) >> 2);
    }

    private int probeBitmap(long words, long selection, int count, long entries, long matched) {
        long min = range.min();
        long size = range.size();
        long bits = this.bits;
        long ranks = this.ranks;
        long base = this.base;
        long stride = this.stride;
        long out = matched;
        for (int i = 0; i < count; i++) {
            long position = Memory.getInt(selection + ((long) i << 2));
            long offset = Memory.getLong(words + ((long) i << 3)) - min;
            long inRange = isBelow(offset, size);
            offset &= inRange;
            long upToKey = Memory.getLong(bits + (offset >>> 6 << 3)) << ~offset;
            long hit = upToKey >> 63 & inRange;
            long rank = (long) Memory.getInt(ranks + (offset >>> 6 << 2)) + Long.bitCount(upToKey) - 1;
            Memory.putLong(entries + (position << 3), base + rank * stride & hit);
            Memory.putInt(out, (int) position);
            out += hit & Integer.BYTES;
        }
        return (int) ((out - matched) >> 2);
    }

    /// All ones if `offset` is from 0 to `size - 1`, else 0, without a branch.
    private static long isBelow(long offset, long size) {
        return (offset - size & ~offset) >> 63;
    }

    private long slotOf(long row) {
        return base + rank(bits, ranks, Memory.getLong(row) - range.min()) * stride;
    }

    private void place(RowPage page, int header) {
        for (long row = page.address(), end = page.end(); row < end; row += page.stride()) {
            RowBytes.copy(row + header, slotOf(row) + header, stride);
        }
    }

    private void chain(RowPage page, JoinRows build) {
        for (long row = page.address(), end = page.end(); row < end; row += page.stride()) {
            build.link(row, Memory.getAndSetLong(slotOf(row), row));
        }
    }

    /// Fills in the ranks, and returns the number of keys.
    private long countKeys(QueryResources resources) {
        int words = (int) KeySets.bitmapWords(range);
        int slices = Math.ceilDiv(words, SLICE_WORDS);
        int[] before = new int[slices + 1];
        resources.forEach(slices, slice -> before[slice + 1] = rankSlice(slice, words, 0));
        for (int slice = 0; slice < slices; slice++) {
            before[slice + 1] += before[slice];
        }
        resources.forEach(slices - 1, slice -> rankSlice(slice + 1, words, before[slice + 1]));
        return before[slices];
    }

    private int rankSlice(int slice, int words, int first) {
        int rank = first;
        for (int word = slice * SLICE_WORDS, end = Math.min(words, word + SLICE_WORDS); word < end; word++) {
            Memory.putInt(ranks + ((long) word << 2), rank);
            rank += Long.bitCount(Memory.getLong(bits + ((long) word << 3)));
        }
        return rank;
    }
}
