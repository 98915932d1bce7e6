package dev.ingot.runtime.aggregate;

import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.collection.Results;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.row.RowBytes;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.vector.Encoding;
import org.jspecify.annotations.Nullable;

/// Keeps the values of the rows with the least or the greatest keys. The state is a [Growable] that holds a binary heap
/// with the worst key on top, so most rows are dismissed by one comparison.
///
/// ```
/// entry: | key's cell | value's cell | whether the value is NULL: 8 |
/// ```
public final class Shortlist implements Aggregator {
    private record Definition(DataType value, DataType key, boolean least, int limit) {}

    private final Definition definition;
    private final EntryOrder.ByValue byKey;
    private final boolean least;
    private final int limit;
    private final boolean copiesKeys;
    private final boolean copiesValues;
    private final Encoding encoding;
    private final int keyBytes;
    private final int valueBytes;
    private final int width;

    public Shortlist(DataType value, DataType key, boolean least, int limit) {
        this.definition = new Definition(value, key, least, limit);
        this.byKey = new EntryOrder.ByValue(key);
        this.least = least;
        this.limit = limit;
        copiesKeys = key.carrier() == Carrier.BYTES;
        copiesValues = value.carrier() == Carrier.BYTES;
        encoding = PackedArray.encoding(value);
        keyBytes = BagCells.width(key);
        valueBytes = BagCells.width(value);
        width = keyBytes + valueBytes + Long.BYTES;
    }

    @Override
    public int stateBytes() {
        return Growable.BYTES;
    }

    @Override
    public boolean takesNull() {
        return true;
    }

    public void update(Arena arena, long state, boolean isNull, long first, long second, long key, long keySecond) {
        if (Growable.size(state) < limit || compare(key, keySecond, Growable.items(state)) < 0) {
            long entry =
                    Growable.size(state) < limit ? rise(arena, state, key, keySecond) : sink(state, key, keySecond);
            BagCells.put(entry, keyBytes, copiesKeys ? arena.copyOf(key, (int) keySecond) : key, keySecond);
            BagCells.put(
                    entry + keyBytes,
                    valueBytes,
                    copiesValues && !isNull ? arena.copyOf(first, (int) second) : first,
                    second);
            Memory.putLong(entry + keyBytes + valueBytes, isNull ? 1 : 0);
        }
    }

    @Override
    public void merge(Arena arena, long state, long other) {
        for (int index = 0; index < Growable.size(other); index++) {
            long entry = entry(other, index);
            update(
                    arena,
                    state,
                    isNull(entry),
                    BagCells.first(entry + keyBytes),
                    BagCells.second(entry + keyBytes, valueBytes),
                    BagCells.first(entry),
                    BagCells.second(entry, keyBytes));
        }
    }

    /// Finishes as the array of the values, the best first.
    public ScalarFunction finisher() {
        return Finishers.bind(new NestedType.ArrayType(definition.value), Shortlist.class, "best", this);
    }

    public static long best(FunctionContext context, long state, int length, Shortlist list) {
        int size = Growable.size(state);
        long sorted = EntrySort.addresses(context.arena(), Growable.items(state), size, list.width, list.byKey);
        NestedWriter writer = context.nested();
        int mark = writer.height();
        for (int index = 0; index < size; index++) {
            long entry = WordRuns.get(sorted, list.least ? index : size - 1 - index);
            long value = entry + list.keyBytes;
            writer.pushWords(BagCells.first(value), BagCells.second(value, list.valueBytes), list.isNull(entry));
        }
        return Results.array(context, mark, list.encoding);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Shortlist list && definition.equals(list.definition);
    }

    @Override
    public int hashCode() {
        return definition.hashCode();
    }

    @Override
    public String toString() {
        return (least ? "least " : "greatest ") + limit + " by " + definition.key.sql();
    }

    /// Adds an entry at the bottom, and gives the place that is freed for the key on the way up.
    private long rise(Arena arena, long state, long key, long keySecond) {
        int hole = Growable.size(state);
        Growable.append(arena, state, width, limit);
        for (; hole > 0 && compare(key, keySecond, entry(state, (hole - 1) / 2)) > 0; hole = (hole - 1) / 2) {
            RowBytes.copy(entry(state, (hole - 1) / 2), entry(state, hole), width);
        }
        return entry(state, hole);
    }

    /// Drops the top, and gives the place that is freed for the key on the way down.
    private long sink(long state, long key, long keySecond) {
        int hole = 0;
        for (int child = 1; child < limit; child = 2 * hole + 1) {
            long next = entry(state, child + 1);
            if (child + 1 < limit && compare(BagCells.first(next), BagCells.second(next, keyBytes), next - width) > 0) {
                child++;
            }
            if (compare(key, keySecond, entry(state, child)) >= 0) {
                break;
            }
            RowBytes.copy(entry(state, child), entry(state, hole), width);
            hole = child;
        }
        return entry(state, hole);
    }

    /// Negative if a key is better than an entry's.
    private int compare(long key, long keySecond, long entry) {
        int order = byKey.order().compare(key, keySecond, BagCells.first(entry), BagCells.second(entry, keyBytes));
        return least ? order : -order;
    }

    private long entry(long state, int index) {
        return Growable.items(state) + (long) index * width;
    }

    private boolean isNull(long entry) {
        return Memory.getLong(entry + keyBytes + valueBytes) != 0;
    }
}
