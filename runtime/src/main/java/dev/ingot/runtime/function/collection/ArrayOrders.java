package dev.ingot.runtime.function.collection;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.Binding;
import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.number.XorShift;
import dev.ingot.runtime.nested.IndexSort;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.nested.SlotArrays;
import dev.ingot.runtime.nested.ValueOrder;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Integers;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;

/// Puts an array's elements in another order.
public final class ArrayOrders {
    private static final SqlState NULL_COMPARISON = new SqlState("22004");

    private ArrayOrders() {}

    @SqlFunction(
            value = "sort_array(ARRAY) -> ARRAY",
            doc = "The elements in ascending order with NULLs first, or the reverse for false.")
    @SqlFunction("sort_array(ARRAY, BOOLEAN) -> ARRAY")
    @SqlFunction(value = "array_sort(ARRAY) -> ARRAY", doc = "The elements in ascending order, with NULLs last.")
    public static ScalarFunction bindSort(CallSite call) {
        ValueOrder order = Operands.elementOrder(call);
        if (call.types().size() == 1) {
            return call.returning(call.type(0))
                    .to(ArrayOrders.class, "sort", true, call.name().equals("sort_array"), order);
        }
        if (call.operands().get(1).type() == Primitive.STRING) {
            throw call.mismatch();
        }
        return call.returning(call.type(0)).passing(0, 1, 1).to(ArrayOrders.class, "sort", order);
    }

    public static long sort(
            FunctionContext context, long array, int length, boolean ascending, boolean nullsFirst, ValueOrder order) {
        int count = PackedArray.count(array);
        int leadingNulls = nullsFirst ? count - PackedArray.countPresent(array) : 0;
        if (order.isInteger()) {
            return sortIntegers(context, array, order.width(), ascending, leadingNulls);
        }
        NestedWriter writer = context.nested();
        int mark = writer.height();
        writer.pushNulls(leadingNulls);
        IndexSort sorted = writer.sorter().sort(array, order, ascending);
        for (int position = 0; position < count; position++) {
            if (!PackedArray.isNull(array, sorted.at(position))) {
                writer.pushElement(array, order.encoding(), sorted.at(position));
            }
        }
        writer.pushNulls(mark + count - writer.height());
        return Results.array(context, mark, order.encoding());
    }

    private static long sortIntegers(
            FunctionContext context, long array, int width, boolean ascending, int leadingNulls) {
        int count = PackedArray.count(array);
        NestedWriter.checkCount(count);
        long slots = PackedArray.slots(array);
        long[] values = new long[PackedArray.countPresent(array)];
        for (int index = 0, next = 0; next < values.length; index++) {
            if (!PackedArray.isNull(array, index)) {
                values[next++] = Integers.get(slots, width, index);
            }
        }
        Arrays.sort(values);
        long sorted = SlotArrays.start(context.arena(), count, width);
        long target = PackedArray.slots(sorted);
        for (int index = 0; index < count; index++) {
            int rank = index - leadingNulls;
            if (rank >= 0 && rank < values.length) {
                Integers.put(target, width, index, values[ascending ? rank : values.length - 1 - rank]);
            } else {
                Integers.put(target, width, index, 0);
                SlotArrays.setNull(sorted, index);
            }
        }
        return Results.slots(context, sorted, width);
    }

    /// Raises the error for a comparator that gives NULL.
    public static ScalarFunction bindNullComparison() {
        return new Binding("null_comparison", List.of(), Primitive.INT)
                .canFail()
                .to(ArrayOrders.class, "nullComparison");
    }

    @SuppressWarnings("DoNotCallSuggester") // generated code calls it in place of a value
    public static int nullComparison() {
        throw new QueryException(NULL_COMPARISON, "the comparator of array_sort gave NULL");
    }

    public static ScalarFunction bindReverse(NestedType.ArrayType type) {
        return new Binding("reverse", List.of(type), type)
                .to(ArrayOrders.class, "reverse", PackedArray.encoding(type.element()));
    }

    public static long reverse(FunctionContext context, long array, int length, Encoding encoding) {
        int width = encoding.width();
        if (encoding != Encoding.OFFSETS && width <= Long.BYTES && !PackedArray.hasNull(array)) {
            int count = PackedArray.count(array);
            long slots = PackedArray.slots(array);
            long reversed = context.nested().pushFullArray(count, width);
            for (int index = 0; index < count; index++) {
                Integers.put(reversed, width, index, Integers.get(slots, width, count - 1 - index));
            }
            return Results.top(context);
        }
        int mark = context.nested().height();
        for (int index = PackedArray.count(array) - 1; index >= 0; index--) {
            context.nested().pushElement(array, encoding, index);
        }
        return Results.array(context, mark, encoding);
    }

    @SqlFunction(value = "shuffle(ARRAY) -> ARRAY", doc = "The elements in a random order, with an optional seed.")
    public static ScalarFunction bindShuffle(CallSite call) {
        return call.returning(call.type(0))
                .with(ScalarFunction.Trait.NONDETERMINISTIC)
                .to(ArrayOrders.class, "shuffle", Operands.encoding(call));
    }

    @SqlFunction(value = "shuffle(ARRAY, BIGINT) -> ARRAY", accepts = SqlFunction.Accepts.NO_NARROWING)
    public static ScalarFunction bindSeededShuffle(CallSite call) {
        return call.returning(call.type(0))
                .passing(0)
                .seeingNull(1)
                .with(ScalarFunction.Trait.NONDETERMINISTIC)
                .to(ArrayOrders.class, "seededShuffle", Operands.encoding(call), XorShift.seededBy(call, 1));
    }

    public static long shuffle(FunctionContext context, long array, int length, Encoding encoding) {
        return shuffled(context, array, encoding, ThreadLocalRandom.current());
    }

    public static long seededShuffle(
            FunctionContext context, long array, int length, Encoding encoding, XorShift sequence) {
        synchronized (sequence) {
            return shuffled(context, array, encoding, sequence);
        }
    }

    private static long shuffled(FunctionContext context, long array, Encoding encoding, Random random) {
        NestedWriter writer = context.nested();
        int mark = writer.height();
        for (int index = 0; index < PackedArray.count(array); index++) {
            writer.pushElement(array, encoding, index);
            writer.swap(mark + index, mark + random.nextInt(index + 1));
        }
        return Results.array(context, mark, encoding);
    }

    /// The BINARY value that sorts as a value of a nested type does.
    public static ScalarFunction bindSortKey(DataType type) {
        if (NestedType.holdsMap(type)) {
            throw Errors.mismatch("ORDER BY", List.of(type)).withHint("maps cannot be compared");
        }
        return new Binding("sort_key", List.of(type), Primitive.BINARY)
                .to(ArrayOrders.class, "sortKey", new ValueOrder(type));
    }

    public static long sortKey(FunctionContext context, long value, int length, ValueOrder order) {
        long key = context.arena().allocate(ValueOrder.longestKey(length));
        context.length = NestedWriter.checkSize(order.writeKey(value, length, key) - key);
        return key;
    }
}
