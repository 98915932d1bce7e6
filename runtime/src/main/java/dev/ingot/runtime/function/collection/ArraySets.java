package dev.ingot.runtime.function.collection;

import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.nested.PartSet;
import dev.ingot.runtime.nested.ValueOrder;
import dev.ingot.runtime.type.Primitive;

/// Treats arrays as sets, in which NULL equals NULL. Results keep the order in which elements first appear.
public final class ArraySets {
    private ArraySets() {}

    @SqlFunction(value = "array_distinct(ARRAY) -> ARRAY", doc = "The elements without repeats.")
    public static ScalarFunction bindDistinct(CallSite call) {
        return call.returning(call.type(0)).to(ArraySets.class, "distinct", Operands.elementOrder(call));
    }

    @SqlFunction(value = "array_union(ARRAY, ARRAY) -> ARRAY", doc = "The elements of either, without repeats.")
    @SqlFunction(value = "array_intersect(ARRAY, ARRAY) -> ARRAY", doc = "The elements of both, without repeats.")
    @SqlFunction(
            value = "array_except(ARRAY, ARRAY) -> ARRAY",
            doc = "The elements of the first that the second lacks, without repeats.")
    public static ScalarFunction bindPair(CallSite call) {
        Operands.require(call, 1, call.type(0));
        return call.returning(call.type(0))
                .to(ArraySets.class, call.name().substring("array_".length()), Operands.elementOrder(call));
    }

    @SqlFunction(
            value = "arrays_overlap(ARRAY, ARRAY) -> BOOLEAN",
            doc = "Whether they share an element; NULL if a NULL element leaves that open.")
    public static ScalarFunction bindOverlap(CallSite call) {
        Operands.require(call, 1, call.type(0));
        return call.returning(Primitive.BOOLEAN)
                .with(ScalarFunction.Trait.RETURNS_NULL)
                .to(ArraySets.class, "overlap", Operands.elementOrder(call));
    }

    public static long distinct(FunctionContext context, long array, int length, ValueOrder order) {
        NestedWriter writer = context.nested();
        int mark = writer.height();
        pushUnseen(writer, writer.emptySet(PackedArray.count(array)), array, order);
        return Results.array(context, mark, order.encoding());
    }

    public static long union(
            FunctionContext context, long left, int leftLength, long right, int rightLength, ValueOrder order) {
        NestedWriter writer = context.nested();
        int mark = writer.height();
        PartSet seen = setFor(writer, left, right);
        pushUnseen(writer, seen, left, order);
        pushUnseen(writer, seen, right, order);
        return Results.array(context, mark, order.encoding());
    }

    public static long except(
            FunctionContext context, long left, int leftLength, long right, int rightLength, ValueOrder order) {
        NestedWriter writer = context.nested();
        int mark = writer.height();
        PartSet seen = setFor(writer, left, right);
        pushUnseen(writer, seen, right, order);
        int kept = writer.height();
        pushUnseen(writer, seen, left, order);
        return Results.arrayAbove(context, kept, mark, order.encoding());
    }

    public static long intersect(
            FunctionContext context, long left, int leftLength, long right, int rightLength, ValueOrder order) {
        NestedWriter writer = context.nested();
        int mark = writer.height();
        PartSet members = setFor(writer, left, right);
        pushUnseen(writer, members, right, order);
        int kept = writer.height();
        long taken = context.arena().allocate(kept - mark);
        Memory.fill(taken, kept - mark, (byte) 0);
        for (int index = 0; index < PackedArray.count(left); index++) {
            int part = writer.height();
            writer.pushElement(left, order.encoding(), index);
            int member = members.find(part, order);
            if (member < 0 || Memory.getByte(taken + member - mark) != 0) {
                writer.truncate(part);
            } else {
                Memory.putByte(taken + member - mark, (byte) 1);
            }
        }
        return Results.arrayAbove(context, kept, mark, order.encoding());
    }

    public static boolean overlap(
            FunctionContext context, long left, int leftLength, long right, int rightLength, ValueOrder order) {
        NestedWriter writer = context.nested();
        int mark = writer.height();
        PartSet members = writer.emptySet(PackedArray.count(right));
        pushUnseen(writer, members, right, order);
        int part = writer.height();
        boolean found = false;
        for (int index = 0; !found && index < PackedArray.count(left); index++) {
            writer.pushElement(left, order.encoding(), index);
            found = !writer.isNull(part) && members.find(part, order) >= 0;
            writer.truncate(part);
        }
        writer.truncate(mark);
        context.isNull = !found
                && PackedArray.count(left) > 0
                && PackedArray.count(right) > 0
                && (PackedArray.hasNull(left) || PackedArray.hasNull(right));
        return found;
    }

    private static PartSet setFor(NestedWriter writer, long left, long right) {
        return writer.emptySet((long) PackedArray.count(left) + PackedArray.count(right));
    }

    private static void pushUnseen(NestedWriter writer, PartSet seen, long array, ValueOrder order) {
        for (int index = 0; index < PackedArray.count(array); index++) {
            int part = writer.height();
            writer.pushElement(array, order.encoding(), index);
            if (!seen.add(part, order)) {
                writer.truncate(part);
            }
        }
    }
}
