package dev.ingot.runtime.function.collection;

import dev.ingot.runtime.function.Binding;
import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.Casts;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.TextBuffer;
import dev.ingot.runtime.function.cast.PartText;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.nested.PackedStruct;
import dev.ingot.runtime.nested.SlotArrays;
import dev.ingot.runtime.nested.Words;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Encoding;
import java.util.Collections;

/// Makes an array by adding elements to another, or by leaving some out.
public final class ArrayEdits {
    private ArrayEdits() {}

    @SqlFunction(value = "array_append(ARRAY, ANY) -> ARRAY", doc = "The array with the value at its end.")
    @SqlFunction(value = "array_prepend(ARRAY, ANY) -> ARRAY", doc = "The array with the value at its start.")
    public static ScalarFunction bindAdd(CallSite call) {
        Operands.require(call, 1, Operands.element(call, 0));
        return call.returning(call.type(0))
                .passing(0)
                .stacking(1, 2)
                .to(ArrayEdits.class, "add", call.name().equals("array_append") ? -1 : 1, Operands.encoding(call));
    }

    public static long add(
            FunctionContext context, long array, int length, int value, int position, Encoding encoding) {
        return insert(context, array, length, position, value, encoding);
    }

    @SqlFunction(
            value = "array_insert(ARRAY, INT, ANY) -> ARRAY",
            doc = "The array with the value at a position from 1, or from the end if negative. NULLs fill any gap.")
    public static ScalarFunction bindInsert(CallSite call) {
        Operands.require(call, 2, Operands.element(call, 0));
        return call.returning(call.type(0))
                .canFail()
                .passing(0, 1)
                .stacking(2, 3)
                .to(ArrayEdits.class, "insert", Operands.encoding(call));
    }

    public static long insert(
            FunctionContext context, long array, int length, int position, int value, Encoding encoding) {
        if (position == 0) {
            throw Access.positionZero();
        }
        NestedWriter writer = context.nested();
        int count = PackedArray.count(array);
        long size = Math.max(count + 1L, Math.abs((long) position));
        NestedWriter.checkCount(size);
        long place = position > 0 ? position - 1 : size + position;
        long leadingNulls = position > 0 ? 0 : size - count - 1;
        if (size == count + 1L && encoding != Encoding.OFFSETS) {
            return insertSlot(context, array, (int) place, value, encoding.width());
        }
        for (long target = 0; target < size; target++) {
            long index = target - leadingNulls - (target > place ? 1 : 0);
            if (target == place) {
                writer.pushCopy(value);
            } else if (index >= 0 && index < count) {
                writer.pushElement(array, encoding, (int) index);
            } else {
                writer.pushNull();
            }
        }
        return Results.arrayAbove(context, value + 1, value, encoding);
    }

    private static long insertSlot(FunctionContext context, long array, int place, int value, int width) {
        int count = PackedArray.count(array);
        long longer = SlotArrays.start(context.arena(), count + 1, width);
        SlotArrays.copy(array, 0, place, longer, 0, width);
        SlotArrays.copy(array, place, count - place, longer, place + 1, width);
        context.nested().putElement(value, longer, place, width);
        context.nested().truncate(value);
        return Results.slots(context, longer, width);
    }

    @SqlFunction(value = "array_repeat(ANY, INT) -> ARRAY", doc = "An array that holds the value that many times.")
    public static ScalarFunction bindRepeat(CallSite call) {
        return call.returning(new NestedType.ArrayType(call.type(0)))
                .passing(1)
                .stacking(0, 1)
                .to(ArrayEdits.class, "repeat", PackedArray.encoding(call.type(0)));
    }

    public static long repeat(FunctionContext context, int times, int value, Encoding encoding) {
        NestedWriter.checkCount(times);
        for (int index = 0; index < times; index++) {
            context.nested().pushCopy(value);
        }
        return Results.arrayAbove(context, value + 1, value, encoding);
    }

    @SqlFunction(value = "array_compact(ARRAY) -> ARRAY", doc = "The elements that are not NULL.")
    public static ScalarFunction bindCompact(CallSite call) {
        return call.returning(call.type(0)).to(ArrayEdits.class, "compact", Operands.encoding(call));
    }

    public static long compact(FunctionContext context, long array, int length, Encoding encoding) {
        if (!PackedArray.hasNull(array)) {
            context.nested().pushBytes(context.arena().copyOf(array, length), length);
            return Results.top(context);
        }
        int mark = context.nested().height();
        for (int index = 0; index < PackedArray.count(array); index++) {
            if (!PackedArray.isNull(array, index)) {
                context.nested().pushElement(array, encoding, index);
            }
        }
        return Results.array(context, mark, encoding);
    }

    @SqlFunction(
            value = "slice(ARRAY, INT, INT) -> ARRAY",
            doc = "Up to that many elements from a position from 1, or from the end if negative.")
    public static ScalarFunction bindSlice(CallSite call) {
        return call.returning(call.type(0))
                .canFail()
                .to(ArrayEdits.class, "slice", Words.width(Operands.encoding(call)));
    }

    public static long slice(FunctionContext context, long array, int length, int start, int most, int width) {
        if (start == 0 || most < 0) {
            throw Errors.invalidArgument(
                    "a slice cannot " + (start == 0 ? "start at position 0" : "have " + most + " elements"));
        }
        int count = PackedArray.count(array);
        int first = start > 0 ? start - 1 : count + start;
        int taken = first < 0 ? 0 : Math.max(Math.min(count - first, most), 0);
        if (width != Words.SPAN) {
            long slice = SlotArrays.start(context.arena(), taken, width);
            SlotArrays.copy(array, first, taken, slice, 0, width);
            return Results.slots(context, slice, width);
        }
        int mark = context.nested().height();
        for (int index = 0; index < taken; index++) {
            context.nested().pushElement(array, Encoding.OFFSETS, first + index);
        }
        return Results.array(context, mark, Encoding.OFFSETS);
    }

    @SqlFunction(
            value = "flatten(ARRAY) -> ARRAY",
            doc = "The elements of an array of arrays, end to end; NULL if one of those is.")
    public static ScalarFunction bindFlatten(CallSite call) {
        if (!(Operands.element(call, 0) instanceof NestedType.ArrayType inner)) {
            throw call.mismatch();
        }
        return call.returning(inner)
                .with(ScalarFunction.Trait.RETURNS_NULL)
                .to(ArrayEdits.class, "flatten", Words.width(inner.element()));
    }

    /// Whether a function is one that [#bindFlatten] gave.
    public static boolean flattens(ScalarFunction function) {
        return function.name().equals("flatten") && function.method().getDeclaringClass() == ArrayEdits.class;
    }

    public static long flatten(FunctionContext context, long arrays, int length, int width) {
        int mark = context.nested().height();
        context.nested().pushElements(arrays, Encoding.OFFSETS);
        return concat(context, mark, width);
    }

    /// The elements of `count` arrays of a type, end to end; NULL if one of the arrays is.
    public static ScalarFunction bindConcat(DataType array, int count) {
        return new Binding("concat_arrays", Collections.nCopies(count, array), array)
                .with(ScalarFunction.Trait.RETURNS_NULL)
                .passing()
                .stacking(0, count)
                .to(ArrayEdits.class, "concat", Words.width(((NestedType) array).part(0)));
    }

    public static long concat(FunctionContext context, int mark, int width) {
        NestedWriter writer = context.nested();
        int end = writer.height();
        long total = 0;
        for (int array = mark; array < end; array++) {
            if (writer.isNull(array)) {
                return Results.none(context, mark);
            }
            total += PackedArray.count(writer.first(array));
        }
        NestedWriter.checkCount(total);
        if (width == Words.SPAN) {
            for (int array = mark; array < end; array++) {
                writer.pushElements(writer.first(array), Encoding.OFFSETS);
            }
            return Results.arrayAbove(context, end, mark, Encoding.OFFSETS);
        }
        long whole = SlotArrays.start(context.arena(), (int) total, width);
        for (int array = mark, at = 0; array < end; array++) {
            int count = PackedArray.count(writer.first(array));
            SlotArrays.copy(writer.first(array), 0, count, whole, at, width);
            at += count;
        }
        writer.truncate(mark);
        return Results.slots(context, whole, width);
    }

    /// The array of structs that pairs up the elements of arrays, with NULLs for those of the shorter ones.
    ///
    /// @param arrays its operands are a struct's fields, which name the result's
    public static ScalarFunction bindZip(NestedType.StructType arrays) {
        NestedType entry = arrays.withChildren(arrays.children().stream()
                .map(array -> ((NestedType) array).part(0))
                .toList());
        return new Binding("arrays_zip", arrays.children(), new NestedType.ArrayType(entry))
                .with(ScalarFunction.Trait.RETURNS_NULL)
                .passing()
                .stacking(0, arrays.fields().size())
                .to(ArrayEdits.class, "zip", PackedStruct.of(entry));
    }

    public static long zip(FunctionContext context, int mark, PackedStruct entry) {
        NestedWriter writer = context.nested();
        int end = writer.height();
        int longest = 0;
        for (int array = mark; array < end; array++) {
            if (writer.isNull(array)) {
                return Results.none(context, mark);
            }
            longest = Math.max(longest, PackedArray.count(writer.first(array)));
        }
        if (areFullWords(writer, mark, longest, entry)) {
            writer.pushZipped(longest, entry);
            writer.collapse(mark);
            return Results.top(context);
        }
        for (int index = 0; index < longest; index++) {
            for (int array = mark; array < end; array++) {
                if (index < PackedArray.count(writer.first(array))) {
                    writer.pushElement(writer.first(array), entry.encoding(array - mark), index);
                } else {
                    writer.pushNull();
                }
            }
            writer.endStruct(entry);
        }
        return Results.arrayAbove(context, end, mark, Encoding.OFFSETS);
    }

    /// Whether the arrays above `mark` are as [NestedWriter#pushZipped] needs them.
    private static boolean areFullWords(NestedWriter writer, int mark, int count, PackedStruct entry) {
        int fields = writer.height() - mark;
        boolean all = fields > 0 && fields <= Byte.SIZE;
        for (int field = 0; all && field < fields; field++) {
            all = Words.isNarrow(Words.width(entry.encoding(field)))
                    && PackedArray.countPresent(writer.first(mark + field)) == count;
        }
        return all;
    }

    @SqlFunction(
            value = "array_join(ARRAY, STRING) -> STRING",
            doc =
                    "The elements as one string, with a separator between them. NULLs are left out, or written as the third argument.")
    @SqlFunction("array_join(ARRAY, STRING, STRING) -> STRING")
    public static ScalarFunction bindJoin(CallSite call) {
        if (!Casts.isImplicit(call.type(0), new NestedType.ArrayType(Primitive.STRING))) {
            throw call.mismatch();
        }
        DataType element = PartText.printable(Operands.element(call, 0));
        DataType array = new NestedType.ArrayType(element);
        int width = Words.width(element);
        return call.types().size() == 2
                ? call.withTypes(array, Primitive.STRING)
                        .returning(Primitive.STRING)
                        .to(ArrayEdits.class, "join", 0L, -1, width)
                : call.withTypes(array, Primitive.STRING, Primitive.STRING)
                        .returning(Primitive.STRING)
                        .to(ArrayEdits.class, "join", width);
    }

    /// The elements are strings or integers. A negative `fillerLength` leaves NULLs out.
    public static long join(
            FunctionContext context,
            long array,
            int length,
            long separator,
            int separatorLength,
            long filler,
            int fillerLength,
            int width) {
        TextBuffer text = context.startText(PartText.expectedLength(length));
        int gap = 0;
        for (int index = 0, count = PackedArray.count(array); index < count; index++) {
            if (!PackedArray.isNull(array, index)) {
                PartText.appendElement(text.append(separator, gap), array, index, width);
                gap = separatorLength;
            } else if (fillerLength >= 0) {
                text.append(separator, gap).append(filler, fillerLength);
                gap = separatorLength;
            }
        }
        return text.finish();
    }
}
