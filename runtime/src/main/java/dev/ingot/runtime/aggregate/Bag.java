package dev.ingot.runtime.aggregate;

import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.vector.Strings;
import java.util.Objects;
import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;

/// Keeps every value, each beside a key such as its place in an order. An entry is the two [BagCells] side by side.
///
/// Entries lie in chunks that are only ever appended to, so a chunk and a count of its entries stand for all that came
/// before for good. Merging therefore links to the other bag's entries and copies none.
///
/// ```
/// state: | last chunk | entries in it: 4 | its capacity: 4 | entries in all |
/// chunk: | chunk before | entries in that: 4 | unused: 4 | entries ... |
/// link:  | chunk before | entries in that: 4 | unused: 4 | the other bag's last chunk | entries in that: 4 |
/// ```
///
/// @param keyBytes 0 if keys are dropped
public record Bag(int valueBytes, int keyBytes, boolean keepsBytes) implements Aggregator {
    private static final int USED = 8;
    private static final int CAPACITY = 12;
    private static final int SIZE = 16;
    private static final int HEADER = 16;

    /// The count of entries that marks a chunk as a link.
    private static final int LINK = -1;

    private static final int FIRST_CAPACITY = 4;
    private static final int LARGEST_CAPACITY = 4096;

    public static Bag of(DataType value, @Nullable DataType key) {
        return new Bag(
                BagCells.width(value),
                key == null ? 0 : BagCells.width(key),
                value.carrier() == Carrier.BYTES || (key != null && key.carrier() == Carrier.BYTES));
    }

    @Override
    public int stateBytes() {
        return SIZE + Long.BYTES;
    }

    public void update(Arena arena, long state, long first, long second, long keyFirst, long keySecond) {
        long size = size(state);
        int used = Memory.getInt(state + USED);
        if (used == Memory.getInt(state + CAPACITY)) {
            int capacity = Math.clamp(2L * used, FIRST_CAPACITY, LARGEST_CAPACITY);
            openChunk(arena, state, (long) capacity * width(), capacity);
            used = 0;
        }
        long entry = Memory.getLong(state) + HEADER + (long) used * width();
        BagCells.put(entry, valueBytes, first, second);
        BagCells.put(entry + valueBytes, keyBytes, keyFirst, keySecond);
        Memory.putInt(state + USED, used + 1);
        Memory.putLong(state + SIZE, size + 1);
    }

    @Override
    public void merge(Arena arena, long state, long other) {
        if (size(state) == 0) {
            copyEnd(other, state);
            // The room that is left in the chunk stays the other bag's.
            Memory.putInt(state + CAPACITY, Memory.getInt(other + USED));
        } else {
            copyEnd(other, openChunk(arena, state, HEADER, LINK) + HEADER);
            Memory.putInt(state + USED, LINK);
        }
        Memory.putLong(state + SIZE, size(state) + size(other));
    }

    static long size(long state) {
        return Memory.getLong(state + SIZE);
    }

    int width() {
        return valueBytes + keyBytes;
    }

    /// Copies the entries into one run, in the order in which they came.
    long flatten(Arena arena, long state) {
        long entries = arena.allocate(size(state) * width());
        long filledFrom = entries + size(state) * width();
        LongArrayList waiting = null;
        long end = state;
        while (filledFrom > entries) {
            long chunk = Memory.getLong(end);
            int used = Memory.getInt(end + USED);
            if (chunk == 0) {
                end = Objects.requireNonNull(waiting).popLong();
            } else if (used == LINK) {
                waiting = waiting == null ? new LongArrayList() : waiting;
                waiting.pushLong(chunk);
                end = chunk + HEADER;
            } else {
                int bytes = used * width();
                filledFrom -= bytes;
                Strings.copy(chunk + HEADER, filledFrom, bytes);
                end = chunk;
            }
        }
        return entries;
    }

    @Override
    public String toString() {
        return "bag";
    }

    private static long openChunk(Arena arena, long state, long bytes, int capacity) {
        long chunk = arena.allocate(HEADER + bytes);
        copyEnd(state, chunk);
        Memory.putLong(state, chunk);
        Memory.putInt(state + CAPACITY, capacity);
        return chunk;
    }

    /// Copies a chunk's address and its count, which states, chunks and links all start with.
    private static void copyEnd(long from, long to) {
        Memory.putLong(to, Memory.getLong(from));
        Memory.putInt(to + USED, Memory.getInt(from + USED));
    }
}
