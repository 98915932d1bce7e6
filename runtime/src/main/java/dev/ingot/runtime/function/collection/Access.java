package dev.ingot.runtime.function.collection;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.Binding;
import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.nested.PackedMap;
import dev.ingot.runtime.nested.PackedStruct;
import dev.ingot.runtime.nested.ValueOrder;
import dev.ingot.runtime.nested.Words;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Integers;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;

/// Reads one part of a nested value, or counts the parts.
public final class Access {
    private Access() {}

    /// A field of a struct, or that field of each struct in an array. The second operand is the field's position.
    public static ScalarFunction bindField(DataType base, int field) {
        List<DataType> operands = List.of(base, Primitive.INT);
        if (base instanceof NestedType.ArrayType(NestedType.StructType struct)) {
            return new Binding("fields", operands, new NestedType.ArrayType(struct.part(field)))
                    .passing(0)
                    .to(Access.class, "fields", PackedStruct.of(struct), field);
        }
        NestedType struct = (NestedType) base;
        return Results.part(new CallSite("field", List.of(), operands, ZoneOffset.UTC), struct.part(field))
                .passing(0)
                .to(
                        Access.class,
                        "field",
                        field,
                        PackedStruct.of(struct).offset(field),
                        Words.width(struct.part(field)));
    }

    /// `array[index]`.
    public static ScalarFunction bindSubscript(NestedType.ArrayType array) {
        return Results.part(
                        new CallSite("subscript", List.of(), List.of(array, Primitive.INT), ZoneOffset.UTC),
                        array.element())
                .canFail()
                .to(Access.class, "subscript", Words.width(array.element()));
    }

    /// Whether a function gives the field or element at the position that is its second operand.
    public static boolean readsByPosition(ScalarFunction function) {
        return function.method().getDeclaringClass() == Access.class
                && Set.of("field", "subscript", "get").contains(function.name());
    }

    public static boolean takesConstantTime(ScalarFunction function) {
        return function.method().getDeclaringClass() == Access.class
                && !Set.of("fields", "valueOf", "valueOfInteger")
                        .contains(function.method().getName());
    }

    public static long field(FunctionContext context, long struct, int length, int field, int offset, int width) {
        context.isNull = PackedStruct.isNull(struct, field);
        return Results.words(
                context, Words.firstOfField(struct, offset, width), Words.secondOfField(struct, offset, width));
    }

    public static long fields(FunctionContext context, long array, int length, PackedStruct layout, int field) {
        NestedWriter writer = context.nested();
        int mark = writer.height();
        for (int index = 0; index < PackedArray.count(array); index++) {
            if (PackedArray.isNull(array, index)) {
                writer.pushNull();
            } else {
                writer.pushField(PackedArray.address(array, index), layout, field);
            }
        }
        return Results.array(context, mark, layout.encoding(field));
    }

    public static long subscript(FunctionContext context, long array, int length, int index, int width) {
        if (index < 0 || index >= PackedArray.count(array)) {
            throw outside(index, array).withHint("positions count from 0, and get() gives NULL instead");
        }
        return Results.element(context, array, index, width);
    }

    @SqlFunction(value = "get(ARRAY, INT) -> ANY", doc = "The element at a position from 0, or NULL if there is none.")
    public static ScalarFunction bindGet(CallSite call) {
        DataType element = Operands.element(call, 0);
        return Results.part(call, element).to(Access.class, "get", Words.width(element));
    }

    public static long get(FunctionContext context, long array, int length, int index, int width) {
        return Results.element(context, array, index < PackedArray.count(array) ? index : -1, width);
    }

    @SqlFunction(
            value = "element_at(ARRAY, INT) -> ANY",
            doc = "The element at a position from 1, or from the end if negative; or a key's value.")
    @SqlFunction(
            value = "try_element_at(ARRAY, INT) -> ANY",
            doc = "As `element_at`, but NULL for a position past either end.")
    public static ScalarFunction bindElementAt(CallSite call) {
        DataType element = Operands.element(call, 0);
        return Results.part(call, element)
                .canFail()
                .to(Access.class, "elementAt", Words.width(element), call.name().equals("element_at"));
    }

    public static long elementAt(
            FunctionContext context, long array, int length, int position, int width, boolean strict) {
        int count = PackedArray.count(array);
        if (position == 0) {
            throw positionZero();
        }
        int index = position > 0 ? position - 1 : count + position;
        if (strict && (index < 0 || index >= count)) {
            throw outside(position, array).withHint("try_element_at gives NULL instead");
        }
        return Results.element(context, array, index < count ? index : -1, width);
    }

    @SqlFunction("element_at(MAP, ANY) -> ANY")
    @SqlFunction("try_element_at(MAP, ANY) -> ANY")
    public static ScalarFunction bindValueOf(CallSite call) {
        NestedType.MapType map = Operands.map(call, 0);
        Operands.require(call, 1, map.key());
        if (Operands.isInteger(map.key())) {
            return Results.part(call, map.value())
                    .to(Access.class, "valueOfInteger", Words.width(map.key()), Words.width(map.value()));
        }
        return Results.part(call, map.value())
                .passing(0)
                .stacking(1, 2)
                .to(Access.class, "valueOf", new ValueOrder(map.key()), Words.width(map.value()));
    }

    public static long valueOf(FunctionContext context, long map, int length, int key, ValueOrder keys, int width) {
        return Results.element(
                context, PackedMap.values(map), indexOf(context.nested(), PackedMap.keys(map), key, keys), width);
    }

    public static long valueOfInteger(
            FunctionContext context, long map, int length, long key, int keyWidth, int width) {
        return Results.element(
                context, PackedMap.values(map), indexOfInteger(PackedMap.keys(map), key, keyWidth), width);
    }

    /// The index of the first element that equals an integer, or -1. Where a match lies cannot be predicted, so a short
    /// array is read to its end without a branch on what it holds.
    static int indexOfInteger(long array, long sought, int width) {
        int count = PackedArray.count(array);
        if (count > Byte.SIZE || count == 0) {
            return searchUntilFound(array, sought, width);
        }
        long slots = PackedArray.slots(array);
        int matches = 0;
        for (int index = count - 1; index >= 0; index--) {
            matches = 2 * matches + (Long.numberOfLeadingZeros(Integers.get(slots, width, index) ^ sought) >>> 6);
        }
        matches &= PackedArray.validityByte(array, 0);
        return Integer.numberOfTrailingZeros(matches) | (matches - 1) >> 31;
    }

    private static int searchUntilFound(long array, long sought, int width) {
        long slots = PackedArray.slots(array);
        for (int index = 0, count = PackedArray.count(array); index < count; index++) {
            if (Integers.get(slots, width, index) == sought && !PackedArray.isNull(array, index)) {
                return index;
            }
        }
        return -1;
    }

    /// Pops the topmost part, which is at `sought`, and gives the index of the first element that equals it, or -1.
    static int indexOf(NestedWriter writer, long array, int sought, ValueOrder order) {
        long first = writer.first(sought);
        long second = writer.second(sought);
        int count = writer.isNull(sought) ? 0 : PackedArray.count(array);
        int width = order.width();
        writer.truncate(sought);
        for (int index = 0; index < count; index++) {
            if (!PackedArray.isNull(array, index)
                    && order.equal(
                            Words.firstOfElement(array, index, width),
                            Words.secondOfElement(array, index, width),
                            first,
                            second)) {
                return index;
            }
        }
        return -1;
    }

    @SqlFunction(value = "size cardinality array_size(ARRAY) -> INT", doc = "The number of elements or entries.")
    public static int elements(long array, int length) {
        return PackedArray.count(array);
    }

    @SqlFunction("size cardinality(MAP) -> INT")
    public static int entries(long map, int length) {
        return PackedMap.count(map);
    }

    static QueryException positionZero() {
        return new QueryException(SqlState.OUT_OF_RANGE, "an array has no position 0")
                .withHint("positions count from 1, or from -1 at the end");
    }

    private static QueryException outside(int position, long array) {
        return new QueryException(
                SqlState.OUT_OF_RANGE,
                "the position " + position + " is outside an array of " + PackedArray.count(array) + " elements");
    }
}
