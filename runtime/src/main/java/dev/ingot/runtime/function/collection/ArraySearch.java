package dev.ingot.runtime.function.collection;

import dev.ingot.runtime.function.Binding;
import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.nested.SlotArrays;
import dev.ingot.runtime.nested.ValueOrder;
import dev.ingot.runtime.nested.Words;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Integers;

/// Looks for a value among an array's elements.
public final class ArraySearch {
    private ArraySearch() {}

    @SqlFunction(
            value = "array_contains(ARRAY, ANY) -> BOOLEAN",
            doc = "Whether an element equals the value; NULL if none does but one is NULL.")
    public static ScalarFunction bindContains(CallSite call) {
        return bindSearch(call, Primitive.BOOLEAN, "contains");
    }

    @SqlFunction(
            value = "array_position(ARRAY, ANY) -> BIGINT",
            doc = "The position of the first element that equals the value, from 1, or 0.")
    public static ScalarFunction bindPosition(CallSite call) {
        return bindSearch(call, Primitive.BIGINT, "position");
    }

    @SqlFunction(value = "array_remove(ARRAY, ANY) -> ARRAY", doc = "The elements that do not equal the value.")
    public static ScalarFunction bindRemove(CallSite call) {
        return bindSearch(call, call.type(0), "remove");
    }

    private static ScalarFunction bindSearch(CallSite call, DataType result, String method) {
        Operands.require(call, 1, Operands.element(call, 0));
        if (Operands.isInteger(call.type(1))) {
            Binding binding = call.returning(result);
            return (result == Primitive.BOOLEAN ? binding.with(ScalarFunction.Trait.RETURNS_NULL) : binding)
                    .to(ArraySearch.class, method + "Integer", Words.width(call.type(1)));
        }
        return call.returning(result)
                .with(ScalarFunction.Trait.RETURNS_NULL)
                .passing(0)
                .stacking(1, 2)
                .to(ArraySearch.class, method, Operands.elementOrder(call));
    }

    public static boolean containsInteger(FunctionContext context, long array, int length, long sought, int width) {
        boolean found = Access.indexOfInteger(array, sought, width) >= 0;
        context.isNull = PackedArray.hasNull(array) && !found;
        return found;
    }

    public static long positionInteger(long array, int length, long sought, int width) {
        return Access.indexOfInteger(array, sought, width) + 1L;
    }

    /// Every element is written, and one that is removed is overwritten by the next, so no branch rests on equality.
    public static long removeInteger(FunctionContext context, long array, int length, long sought, int width) {
        int count = PackedArray.count(array);
        long slots = PackedArray.slots(array);
        long result = SlotArrays.start(context.arena(), count, width);
        long target = result + PackedArray.slotsOffset(count);
        int kept = 0;
        for (int index = 0; index < count; index++) {
            long value = Integers.get(slots, width, index);
            Integers.put(target, width, kept, value);
            if (PackedArray.isNull(array, index)) {
                SlotArrays.setNull(result, kept++);
            } else {
                kept += Long.signum(value ^ sought) & 1;
            }
        }
        return Results.slots(context, SlotArrays.shorten(result, kept), width);
    }

    public static boolean contains(FunctionContext context, long array, int length, int sought, ValueOrder order) {
        boolean found = position(context, array, length, sought, order) > 0;
        context.isNull |= !found && PackedArray.hasNull(array);
        return found;
    }

    public static long position(FunctionContext context, long array, int length, int sought, ValueOrder order) {
        context.isNull = context.nested().isNull(sought);
        return Access.indexOf(context.nested(), array, sought, order) + 1L;
    }

    public static long remove(FunctionContext context, long array, int length, int sought, ValueOrder order) {
        NestedWriter writer = context.nested();
        if (writer.isNull(sought)) {
            return Results.none(context, sought);
        }
        long first = writer.first(sought);
        long second = writer.second(sought);
        writer.truncate(sought);
        for (int index = 0; index < PackedArray.count(array); index++) {
            int part = writer.height();
            writer.pushElement(array, order.encoding(), index);
            if (!writer.isNull(part) && order.equal(writer.first(part), writer.second(part), first, second)) {
                writer.truncate(part);
            }
        }
        return Results.array(context, sought, order.encoding());
    }

    @SqlFunction(value = "array_min(ARRAY) -> ANY", doc = "The least element that is not NULL.")
    @SqlFunction(value = "array_max(ARRAY) -> ANY", doc = "The greatest element that is not NULL.")
    public static ScalarFunction bindExtreme(CallSite call) {
        return Results.part(call, Operands.element(call, 0))
                .to(
                        ArraySearch.class,
                        "extreme",
                        Operands.elementOrder(call),
                        call.name().equals("array_min") ? -1 : 1);
    }

    public static long extreme(FunctionContext context, long array, int length, ValueOrder order, int direction) {
        if (order.isInteger() && PackedArray.count(array) > 0 && !PackedArray.hasNull(array)) {
            long value =
                    extremeInteger(PackedArray.slots(array), order.width(), PackedArray.count(array), direction >> 1);
            context.isNull = false;
            return Results.words(context, value, value >> 63);
        }
        int best = -1;
        for (int index = 0; index < PackedArray.count(array); index++) {
            if (!PackedArray.isNull(array, index)
                    && (best < 0 || direction * order.compareElements(array, index, array, best) > 0)) {
                best = index;
            }
        }
        return Results.element(context, array, best, order.width());
    }

    /// The greatest, or with a `flip` of -1 the least, since inverting all bits reverses the order.
    private static long extremeInteger(long slots, int width, int count, long flip) {
        long best = Long.MIN_VALUE;
        for (int index = 0; index < count; index++) {
            best = Math.max(best, Integers.get(slots, width, index) ^ flip);
        }
        return best ^ flip;
    }
}
