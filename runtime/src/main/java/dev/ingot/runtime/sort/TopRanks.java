package dev.ingot.runtime.sort;

import dev.ingot.runtime.kernel.Hashing;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.row.RowBytes;
import java.util.List;

/// Drops rows that cannot be among the first few of their group, before they are sorted. For one thread.
///
/// For each group it keeps the least `count` words that the first order keys have given so far. A row whose word is
/// above them all has that many rows strictly before it. Past a number of groups new ones are let through, and if
/// most rows then pass, so is everything.
///
/// ```
/// 0            8                     16
/// | group hash | a row of that group | least words, ascending |
/// ```
final class TopRanks {
    /// Keeping more words than this in order costs more than it saves.
    static final int MAX_COUNT = 256;

    private static final int ROW_OFFSET = 8;
    private static final int WORDS_OFFSET = 16;
    private static final int FIRST_SLOTS = 1 << 6;
    private static final long LARGEST_BYTES = 32 << 20;

    private final NormalizedKey group;
    private final NormalizedKey order;
    private final Sorter.RankLimit limit;
    private final Allocator allocator;
    private final Arena samples;
    private final RowLayout layout;
    private final int slotBytes;
    private long table;
    private int slots;
    private int groups;
    private boolean full;
    private boolean givenUp;
    private long[] hashes = new long[0];
    private long[] words = new long[0];

    TopRanks(RowLayout layout, List<SortKey> keys, Sorter.RankLimit limit, Allocator allocator) {
        this.layout = layout;
        this.group = new NormalizedKey(layout, keys.subList(0, limit.groupKeys()));
        this.order = new NormalizedKey(layout, keys.subList(limit.groupKeys(), keys.size()));
        this.limit = limit;
        this.allocator = allocator;
        this.samples = new Arena(allocator);
        this.slotBytes = WORDS_OFFSET + limit.count() * Long.BYTES;
        this.slots = FIRST_SLOTS;
        this.table = allocator.allocateZeroed((long) slots * slotBytes);
    }

    /// Takes note of `count` adjacent rows, moves those that may still be needed to the front, and says how many.
    int offer(long rows, int count) {
        return retain(rows, count, true);
    }

    /// The same for rows that have been offered before, now that better ones may have come.
    int recheck(long rows, int count) {
        return retain(rows, count, false);
    }

    private int retain(long rows, int count, boolean areNew) {
        if (givenUp) {
            return count;
        }
        if (count > words.length) {
            hashes = new long[count];
            words = new long[count];
        }
        int width = layout.width();
        group.hashes(rows, width, count, hashes);
        order.words(rows, width, count, 0, 0, words);
        int kept = 0;
        for (int i = nextContender(0, count); i < count; i = nextContender(i + 1, count)) {
            long row = rows + (long) i * width;
            long slot = find(hashes[i], row);
            if (slot == 0 || Long.compareUnsigned(words[i], Memory.getLong(slot + slotBytes - Long.BYTES)) <= 0) {
                if (slot != 0 && areNew) {
                    insert(slot, words[i]);
                }
                RowBytes.copy(row, rows + (long) kept++ * width, width);
            }
        }
        givenUp = full && 2 * kept > count;
        return kept;
    }

    /// Skips the rows that their group's first slot alone rules out, as it does nearly all.
    private int nextContender(int from, int count) {
        if (!group.isOneWord()) {
            return from;
        }
        for (int i = from; i < count; i++) {
            long slot = slot(hashes[i], 0);
            if (Memory.getLong(slot) != hashes[i]
                    || Memory.getLong(slot + ROW_OFFSET) == 0
                    || Long.compareUnsigned(words[i], Memory.getLong(slot + slotBytes - Long.BYTES)) <= 0) {
                return i;
            }
        }
        return count;
    }

    /// Where a hash is looked for. Its low bits count as they are at first, so that a dense key never collides.
    private long slot(long hash, int attempt) {
        long index = hash + (Hashing.mix(hash & -slots) >>> Integer.SIZE);
        return table
                + ((index + (attempt == 0 ? 0 : attempt * (Hashing.mix(hash) >>> Integer.SIZE | 1))) & (slots - 1))
                        * slotBytes;
    }

    /// The slot of a row's group, or 0 if it is new and there is no room.
    private long find(long hash, long row) {
        for (int attempt = 0; ; attempt++) {
            long slot = slot(hash, attempt);
            long sample = Memory.getLong(slot + ROW_OFFSET);
            if (sample == 0) {
                return 2 * groups < slots ? occupy(slot, hash, row) : grow() ? find(hash, row) : 0;
            }
            if (Memory.getLong(slot) == hash && (group.isOneWord() || group.ties(row, sample))) {
                return slot;
            }
        }
    }

    private long occupy(long slot, long hash, long row) {
        groups++;
        Memory.putLong(slot, hash);
        Memory.putLong(slot + ROW_OFFSET, group.isOneWord() ? row : layout.copy(row, samples));
        for (int offset = WORDS_OFFSET; offset < slotBytes; offset += Long.BYTES) {
            Memory.putLong(slot + offset, -1);
        }
        return slot;
    }

    private void insert(long slot, long word) {
        long first = slot + WORDS_OFFSET;
        long last = slot + slotBytes - Long.BYTES;
        long place = last;
        while (place > first && Long.compareUnsigned(word, Memory.getLong(place - Long.BYTES)) < 0) {
            place -= Long.BYTES;
        }
        if (limit.dense() && place > first && word == Memory.getLong(place - Long.BYTES)) {
            return;
        }
        for (long hole = last; hole > place; hole -= Long.BYTES) {
            Memory.putLong(hole, Memory.getLong(hole - Long.BYTES));
        }
        Memory.putLong(place, word);
    }

    private boolean grow() {
        long bytes = (long) slots * slotBytes;
        full = 2 * bytes > LARGEST_BYTES;
        if (full) {
            return false;
        }
        long old = table;
        slots *= 2;
        table = allocator.allocateZeroed(2 * bytes);
        for (long from = old; from < old + bytes; from += slotBytes) {
            if (Memory.getLong(from + ROW_OFFSET) != 0) {
                long hash = Memory.getLong(from);
                int attempt = 0;
                while (Memory.getLong(slot(hash, attempt) + ROW_OFFSET) != 0) {
                    attempt++;
                }
                RowBytes.copy(from, slot(hash, attempt), slotBytes);
            }
        }
        allocator.free(old);
        return true;
    }
}
