package dev.ingot.runtime.aggregate;

import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.row.RowBytes;

/// Keeps only the first few entries of a [Listing] whose values and keys are structs, in order. Most rows are dismissed
/// by one comparison. The state is a [Bag] of one chunk, with room for two more: the one that drops out, and the
/// newcomer.
public record Shortlist(Listing listing, int limit) implements Aggregator {
    /// A longer list would waste room in small groups, and time on insertion.
    public static final int LONGEST = 16;

    @Override
    public int stateBytes() {
        return listing.bag().stateBytes();
    }

    public void update(Arena arena, long state, long value, long valueLength, long key, long keyLength) {
        Bag bag = listing.bag();
        int width = bag.width();
        int size = (int) Bag.size(state);
        long first = bag.onlyChunk(arena, state, limit + 2);
        long newcomer = first + (limit + 1L) * width;
        BagCells.put(newcomer + bag.valueBytes(), bag.keyBytes(), key, keyLength);
        long place = first + (long) size * width;
        for (; place > first && listing.order().applyAsLong(place - width, newcomer) > 0; place -= width) {
            RowBytes.copy(place - width, place, width);
        }
        if (place < first + (long) limit * width) {
            BagCells.put(place, bag.valueBytes(), arena.copyOf(value, (int) valueLength), valueLength);
            BagCells.put(place + bag.valueBytes(), bag.keyBytes(), arena.copyOf(key, (int) keyLength), keyLength);
            Bag.resize(state, Math.min(size + 1, limit));
        }
    }

    @Override
    public void merge(Arena arena, long state, long other) {
        Bag bag = listing.bag();
        long entry = bag.onlyChunk(arena, other, limit + 2);
        for (long left = Bag.size(other); left > 0; left--, entry += bag.width()) {
            long key = entry + bag.valueBytes();
            update(
                    arena,
                    state,
                    BagCells.first(entry),
                    BagCells.second(entry, bag.valueBytes()),
                    BagCells.first(key),
                    BagCells.second(key, bag.keyBytes()));
        }
    }

    @Override
    public String toString() {
        return "first " + limit;
    }
}
