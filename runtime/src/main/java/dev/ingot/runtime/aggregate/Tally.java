package dev.ingot.runtime.aggregate;

import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.collection.Results;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.nested.ValueOrder;
import dev.ingot.runtime.nested.Words;
import dev.ingot.runtime.table.DistinctSketch;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/// Counts how often each value occurs, and takes values out again as quickly as it takes them in. A window's frame can
/// therefore slide over its rows, and be read in logarithmic time wherever it stands.
///
/// The values are the nodes of a treap, whose priorities are hashes of their addresses.
///
/// ```
/// state: | root | first unused node | different values |
/// node:  | less | greater | first word | second word | count | sum of the subtree's counts | greatest of them |
/// ```
public final class Tally implements Aggregator {
    private static final int UNUSED = 8;
    private static final int DISTINCT = 16;

    private static final int LESS = 0;
    private static final int GREATER = 8;
    private static final int FIRST = 16;
    private static final int SECOND = 24;
    private static final int COUNT = 32;
    private static final int TOTAL = 40;
    private static final int MOST = 48;
    private static final int NODE_BYTES = 56;

    private final DataType type;
    private final ValueOrder order;

    public Tally(DataType type) {
        this.type = type;
        this.order = new ValueOrder(type);
    }

    @Override
    public int stateBytes() {
        return DISTINCT + Long.BYTES;
    }

    public void update(Arena arena, long state, long first, long second, long frequency, long unused) {
        Percentiles.addFrequency(total(state), frequency);
        change(arena, state, first, second, frequency);
    }

    /// Undoes an [#update] with the same arguments.
    public void retract(Arena arena, long state, long first, long second, long frequency, long unused) {
        change(arena, state, first, second, -frequency);
    }

    @Override
    public void merge(Arena arena, long state, long other) {
        forEach(other, node -> update(arena, state, first(node), second(node), get(node, COUNT), 0));
    }

    /// Finishes as the number of different values.
    public static ScalarFunction toDistinctCount() {
        return Finishers.bind(Primitive.BIGINT, Tally.class, "countDistinct");
    }

    /// Finishes as the array of the different values, in ascending order.
    ///
    /// @param unwraps as for [Listing#toArray]
    public ScalarFunction toArray(boolean unwraps) {
        Listing.Elements elements = Listing.Elements.of(type, unwraps);
        return Finishers.bind(new NestedType.ArrayType(elements.type()), Tally.class, "values", elements);
    }

    public static long countDistinct(FunctionContext context, long state, int length) {
        context.isNull = false;
        return Memory.getLong(state + DISTINCT);
    }

    public static long values(FunctionContext context, long state, int length, Listing.Elements elements) {
        NestedWriter writer = context.nested();
        int mark = writer.height();
        forEach(state, node -> elements.push(writer, first(node), second(node)));
        writer.endArray(mark, elements.encoding());
        return Results.top(context);
    }

    static long total(long state) {
        return get(Memory.getLong(state), TOTAL);
    }

    /// The node of the value that sorting, with repeats, would put at `rank`.
    static long atRank(long state, long rank) {
        long node = Memory.getLong(state);
        for (long skipped = 0; ; ) {
            long before = skipped + get(get(node, LESS), TOTAL);
            if (rank < before) {
                node = get(node, LESS);
            } else if (rank < before + get(node, COUNT)) {
                return node;
            } else {
                skipped = before + get(node, COUNT);
                node = get(node, GREATER);
            }
        }
    }

    /// The node of the greatest or least of the most frequent values, or 0 if there is none.
    static long mostFrequent(long state, boolean greatest) {
        int preferred = greatest ? GREATER : LESS;
        long node = Memory.getLong(state);
        long most = get(node, MOST);
        while (node != 0) {
            if (get(get(node, preferred), MOST) == most) {
                node = get(node, preferred);
            } else if (get(node, COUNT) == most) {
                break;
            } else {
                node = get(node, opposite(preferred));
            }
        }
        return node;
    }

    static long first(long node) {
        return Memory.getLong(node + FIRST);
    }

    static long second(long node) {
        return Memory.getLong(node + SECOND);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Tally tally && type.equals(tally.type);
    }

    @Override
    public int hashCode() {
        return type.hashCode();
    }

    @Override
    public String toString() {
        return "tally";
    }

    private void change(Arena arena, long state, long first, long second, long by) {
        if (by != 0) {
            Memory.putLong(state, changed(arena, state, Memory.getLong(state), first, second, by));
        }
    }

    /// Adds to a value's count in the subtree at `node`, and gives that subtree's new root.
    private long changed(Arena arena, long state, long node, long first, long second, long by) {
        if (node == 0) {
            return newNode(arena, state, first, second, by);
        }
        int comparison = order.compare(first, second, first(node), second(node));
        if (comparison == 0) {
            Memory.putLong(node + COUNT, get(node, COUNT) + by);
            return get(node, COUNT) == 0 ? remove(state, node) : summed(node);
        }
        int side = comparison < 0 ? LESS : GREATER;
        long child = changed(arena, state, get(node, side), first, second, by);
        return child != 0 && outranks(child, node)
                ? link(child, opposite(side), link(node, side, get(child, opposite(side))))
                : link(node, side, child);
    }

    private long newNode(Arena arena, long state, long first, long second, long count) {
        long reused = Memory.getLong(state + UNUSED);
        long node = reused != 0 ? reused : arena.allocate(NODE_BYTES);
        Memory.putLong(state + UNUSED, get(reused, LESS));
        Memory.putLong(state + DISTINCT, Memory.getLong(state + DISTINCT) + 1);
        // One node stands for both zeros, and may outlast the row that made it.
        long word = type.isFloating() && order.equal(first, 0, 0, 0) ? 0 : first;
        Memory.putLong(node + FIRST, order.width() == Words.SPAN ? arena.copyOf(first, (int) second) : word);
        Memory.putLong(node + SECOND, second);
        Memory.putLong(node + COUNT, count);
        Memory.putLong(node + LESS, 0);
        return link(node, GREATER, 0);
    }

    private static long remove(long state, long node) {
        long rest = joined(get(node, LESS), get(node, GREATER));
        Memory.putLong(node + LESS, Memory.getLong(state + UNUSED));
        Memory.putLong(state + UNUSED, node);
        Memory.putLong(state + DISTINCT, Memory.getLong(state + DISTINCT) - 1);
        return rest;
    }

    private static long joined(long less, long greater) {
        if (less == 0 || greater == 0) {
            return less | greater;
        }
        return outranks(less, greater)
                ? link(less, GREATER, joined(get(less, GREATER), greater))
                : link(greater, LESS, joined(less, get(greater, LESS)));
    }

    private static long link(long node, int side, long child) {
        Memory.putLong(node + side, child);
        return summed(node);
    }

    private static long summed(long node) {
        long less = get(node, LESS);
        long greater = get(node, GREATER);
        long count = get(node, COUNT);
        Memory.putLong(node + TOTAL, get(less, TOTAL) + count + get(greater, TOTAL));
        Memory.putLong(node + MOST, Math.max(count, Math.max(get(less, MOST), get(greater, MOST))));
        return node;
    }

    private static void forEach(long state, LongConsumer action) {
        ascend(Memory.getLong(state), action);
    }

    private static void ascend(long root, LongConsumer action) {
        for (long node = root; node != 0; node = get(node, GREATER)) {
            ascend(get(node, LESS), action);
            action.accept(node);
        }
    }

    private static boolean outranks(long node, long other) {
        return DistinctSketch.mix(node) > DistinctSketch.mix(other);
    }

    private static int opposite(int side) {
        return LESS + GREATER - side;
    }

    /// A field of a node, which is 0 for no node.
    private static long get(long node, int field) {
        return node == 0 ? 0 : Memory.getLong(node + field);
    }
}
