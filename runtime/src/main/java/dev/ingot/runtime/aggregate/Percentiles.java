package dev.ingot.runtime.aggregate;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.collection.Results;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongUnaryOperator;

/// Finishes a [Bag] of numbers, or a [QuantileSketch], as the array of the values at some fractions of its order.
///
/// @param descending whether the fractions count from the greatest value
public record Percentiles(NumberKeys keys, List<Double> fractions, Method method, boolean descending) {
    private static final int WEIGHTED_ENTRY = 2 * Long.BYTES;

    public enum Method {
        /// Between the two nearest values, as a DOUBLE or an interval.
        CONTINUOUS,
        /// The first value that reaches the fraction, as a DOUBLE or an interval.
        DISCRETE,
        /// The same, in its own type.
        DISCRETE_AS_GIVEN
    }

    /// Finishes a bag whose keys, if it has any, say how often each value counts.
    public ScalarFunction finisher(Bag bag) {
        return Finishers.bind(resultType(), Percentiles.class, "percentiles", this, bag);
    }

    /// Finishes a [Tally].
    public ScalarFunction tallyFinisher() {
        return Finishers.bind(resultType(), Percentiles.class, "talliedPercentiles", this);
    }

    public NestedType.ArrayType resultType() {
        DataType type = keys.type();
        if (method != Method.DISCRETE_AS_GIVEN) {
            type = type instanceof IntervalType interval
                    ? interval.isYearMonth() ? IntervalType.YEAR_MONTH : IntervalType.DAY_TIME
                    : Primitive.DOUBLE;
        }
        return new NestedType.ArrayType(type);
    }

    public static long percentiles(FunctionContext context, long state, int length, Percentiles wanted, Bag bag) {
        long entries = bag.flatten(context.arena(), state);
        long count = Bag.size(state);
        if (wanted.keys.type().isFloating()) {
            for (long entry = entries; entry < entries + count * bag.width(); entry += bag.width()) {
                Memory.putLong(entry, wanted.keys.flip(Memory.getLong(entry)));
            }
        }
        return bag.keyBytes() == 0
                ? wanted.ofKeys(context, entries, count)
                : wanted.ofWeighted(context, entries, count);
    }

    public static long talliedPercentiles(FunctionContext context, long state, int length, Percentiles wanted) {
        return wanted.result(
                context, Tally.total(state), rank -> wanted.keys.flip(Tally.first(Tally.atRank(state, rank))));
    }

    /// Reorders the keys.
    long ofKeys(FunctionContext context, long words, long count) {
        long[] ranks = new long[2 * fractions.size()];
        for (int i = 0; i < fractions.size(); i++) {
            double position = position(fractions.get(i), count);
            ranks[2 * i] = rank(Math.floor(position), count);
            ranks[2 * i + 1] = rank(Math.ceil(position), count);
        }
        Arrays.sort(ranks);
        WordRuns.select(words, count, ranks);
        return result(context, count, rank -> WordRuns.get(words, rank));
    }

    /// Takes entries of a key and a weight, and overwrites the weights.
    long ofWeighted(FunctionContext context, long entries, long count) {
        long sorted = EntrySort.addressesByNumber(
                context.arena(), entries, count, WEIGHTED_ENTRY, new EntryOrder.ByNumber(0));
        long total = 0;
        for (long index = 0; index < count; index++) {
            long slot = WordRuns.get(sorted, index) + Long.BYTES;
            total = addFrequency(total, Memory.getLong(slot));
            Memory.putLong(slot, total);
        }
        return result(context, total, rank -> keyAt(sorted, count, rank));
    }

    static long addFrequency(long total, long frequency) {
        if (frequency < 0 || total + frequency < 0) {
            throw new QueryException(
                    SqlState.OUT_OF_RANGE,
                    frequency < 0 ? "the frequency " + frequency + " is negative" : "the frequencies overflow BIGINT");
        }
        return total + frequency;
    }

    /// The key of the first entry whose running weight exceeds `rank`.
    private static long keyAt(long sorted, long count, long rank) {
        long low = 0;
        for (long high = count - 1; low < high; ) {
            long middle = (low + high) >>> 1;
            if (Memory.getLong(WordRuns.get(sorted, middle) + Long.BYTES) > rank) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return Memory.getLong(WordRuns.get(sorted, low));
    }

    private long result(FunctionContext context, long count, LongUnaryOperator keyAtRank) {
        if (count == 0 || fractions.isEmpty()) {
            context.isNull = true;
            return 0;
        }
        NestedWriter writer = context.nested();
        int mark = writer.height();
        for (int i = 0; i < fractions.size(); i++) {
            double position = position(fractions.get(i), count);
            long lower = keyAtRank.applyAsLong(rank(Math.floor(position), count));
            push(writer, position, lower, keyAtRank.applyAsLong(rank(Math.ceil(position), count)));
        }
        writer.endArray(mark, PackedArray.encoding(resultType().element()));
        return Results.top(context);
    }

    private void push(NestedWriter writer, double position, long lower, long upper) {
        boolean isInterval = keys.type() instanceof IntervalType;
        if (method == Method.DISCRETE_AS_GIVEN || (isInterval && lower == upper)) {
            keys.push(writer, lower);
            return;
        }
        double from = keys.toDouble(lower);
        double value = lower == upper ? from : from + (position - Math.floor(position)) * (keys.toDouble(upper) - from);
        if (isInterval) {
            writer.pushLong((long) value);
        } else {
            writer.pushDouble(value);
        }
    }

    private double position(double fraction, long count) {
        return method == Method.CONTINUOUS ? fraction * (count - 1) : Math.max(0, Math.ceil(fraction * count) - 1);
    }

    private long rank(double position, long count) {
        long index = Math.min((long) position, count - 1);
        return descending ? count - 1 - index : index;
    }

    @Override
    public String toString() {
        return method + " " + keys + " " + fractions + (descending ? " DESC" : "");
    }
}
