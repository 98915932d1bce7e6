package dev.ingot.runtime.aggregate;

import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.collection.Results;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Encoding;

/// Finishes a [Bag] as an array of its most frequent value. Each key says how often its value occurs, or all are 0 and
/// the values are still to be counted.
///
/// @param greatest whether the greatest of equally frequent values is taken, rather than the least
public record Mode(Bag bag, EntryOrder order, Encoding encoding, boolean greatest) {
    public static Mode of(DataType type, boolean greatest) {
        return new Mode(
                Bag.of(type, Primitive.BIGINT), new EntryOrder.ByValue(type), PackedArray.encoding(type), greatest);
    }

    public ScalarFunction finisher(DataType type) {
        return Finishers.bind(new NestedType.ArrayType(type), Mode.class, "mode", this);
    }

    /// Finishes a [Tally].
    public ScalarFunction tallyFinisher(DataType type) {
        return Finishers.bind(new NestedType.ArrayType(type), Mode.class, "talliedMode", this);
    }

    public static long talliedMode(FunctionContext context, long state, int length, Mode mode) {
        long best = Tally.mostFrequent(state, mode.greatest);
        context.isNull = best == 0;
        return best == 0 ? 0 : mode.result(context, Tally.first(best), Tally.second(best));
    }

    public static long mode(FunctionContext context, long state, int length, Mode mode) {
        long entries = mode.bag.flatten(context.arena(), state);
        long size = Bag.size(state);
        int width = mode.bag.width();
        if (Memory.getLong(mode.count(entries)) == 0) {
            mode.countRuns(EntrySort.addresses(context.arena(), entries, size, width, mode.order), size);
        }
        long best = entries;
        for (long entry = entries + width; entry < entries + size * width; entry += width) {
            long lead = Memory.getLong(mode.count(entry)) - Memory.getLong(mode.count(best));
            if (lead > 0 || (lead == 0 && (mode.order.applyAsLong(entry, best) > 0) == mode.greatest)) {
                best = entry;
            }
        }
        return mode.result(context, BagCells.first(best), BagCells.second(best, mode.bag.valueBytes()));
    }

    private long result(FunctionContext context, long first, long second) {
        NestedWriter writer = context.nested();
        writer.pushWords(first, second, false);
        writer.endArray(writer.height() - 1, encoding);
        return Results.top(context);
    }

    /// Gives each entry the number of its equals up to itself.
    private void countRuns(long sorted, long size) {
        for (long index = 0, run = 0; index < size; index++) {
            long entry = WordRuns.get(sorted, index);
            run = index > 0 && order.applyAsLong(WordRuns.get(sorted, index - 1), entry) == 0 ? run + 1 : 1;
            Memory.putLong(count(entry), run);
        }
    }

    private long count(long entry) {
        return entry + bag.valueBytes();
    }

    @Override
    public String toString() {
        return greatest ? "greatest" : "least";
    }
}
