package dev.ingot.runtime.function.collection;

import dev.ingot.runtime.function.Binding;
import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.nested.PackedMap;
import dev.ingot.runtime.nested.PackedStruct;
import dev.ingot.runtime.nested.PartSet;
import dev.ingot.runtime.nested.SlotArrays;
import dev.ingot.runtime.nested.ValueOrder;
import dev.ingot.runtime.nested.Words;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Encoding;
import java.util.List;

/// Makes maps of arrays and of other maps, and arrays of maps.
public final class Maps {
    private Maps() {}

    @SqlFunction(value = "map_keys(MAP) -> ARRAY", doc = "The keys.")
    @SqlFunction(value = "map_values(MAP) -> ARRAY", doc = "The values, in the order of the keys.")
    public static ScalarFunction bindSide(CallSite call) {
        int side = call.name().equals("map_keys") ? 0 : 1;
        return call.returning(Operands.map(call, 0).part(side))
                .with(ScalarFunction.Trait.RETURNS_SLICE)
                .to(Maps.class, "side", PackedMap.LAYOUT.offset(side));
    }

    public static long side(FunctionContext context, long map, int length, int offset) {
        context.length = PackedStruct.length(map, offset);
        return PackedStruct.address(map, offset);
    }

    @SqlFunction(value = "map_contains_key(MAP, ANY) -> BOOLEAN", doc = "Whether the map has the key.")
    public static ScalarFunction bindContainsKey(CallSite call) {
        DataType key = Operands.map(call, 0).key();
        Operands.require(call, 1, key);
        if (Operands.isInteger(key)) {
            return call.returning(Primitive.BOOLEAN).to(Maps.class, "containsInteger", Words.width(key));
        }
        return call.returning(Primitive.BOOLEAN)
                .with(ScalarFunction.Trait.RETURNS_NULL)
                .passing(0)
                .stacking(1, 2)
                .to(Maps.class, "containsKey", new ValueOrder(key));
    }

    public static boolean containsInteger(long map, int length, long key, int width) {
        return Access.indexOfInteger(PackedMap.keys(map), key, width) >= 0;
    }

    public static boolean containsKey(FunctionContext context, long map, int length, int key, ValueOrder keys) {
        return ArraySearch.position(context, PackedMap.keys(map), 0, key, keys) > 0;
    }

    @SqlFunction(value = "map_entries(MAP) -> ARRAY", doc = "The entries, as structs of `key` and `value`.")
    public static ScalarFunction bindEntries(CallSite call) {
        NestedType.MapType map = Operands.map(call, 0);
        NestedType entry =
                new NestedType.StructType(List.of(new Column("key", map.key()), new Column("value", map.value())));
        Binding binding = call.returning(new NestedType.ArrayType(entry));
        int keyWidth = Words.width(map.key());
        int valueWidth = Words.width(map.value());
        return Words.isNarrow(keyWidth) && Words.isNarrow(valueWidth)
                ? binding.to(Maps.class, "narrowEntries", keyWidth, valueWidth)
                : binding.to(Maps.class, "entries", PackedStruct.of(entry));
    }

    /// Whether a function is one that [#bindEntries] gave.
    public static boolean listsEntries(ScalarFunction function) {
        return function.method().getDeclaringClass() == Maps.class
                && function.name().equals("map_entries");
    }

    public static long narrowEntries(FunctionContext context, long map, int length, int keyWidth, int valueWidth) {
        context.length = (int) SlotArrays.pairsLength(PackedMap.count(map), keyWidth, valueWidth);
        return SlotArrays.pairs(context.arena(), PackedMap.keys(map), keyWidth, PackedMap.values(map), valueWidth);
    }

    public static long entries(FunctionContext context, long map, int length, PackedStruct entry) {
        NestedWriter writer = context.nested();
        int mark = writer.height();
        writer.pushField(map, PackedMap.LAYOUT, 0);
        writer.pushField(map, PackedMap.LAYOUT, 1);
        return ArrayEdits.zip(context, mark, entry);
    }

    @SqlFunction(value = "map_from_arrays(ARRAY, ARRAY) -> MAP", doc = "The map of these keys and values.")
    public static ScalarFunction bindFromArrays(CallSite call) {
        NestedType.MapType map = new NestedType.MapType(Operands.element(call, 0), Operands.element(call, 1));
        return call.returning(map).canFail().to(Maps.class, "fromArrays", new MapBuilder(map));
    }

    public static long fromArrays(
            FunctionContext context, long keys, int keysLength, long values, int valuesLength, MapBuilder builder) {
        if (PackedArray.count(keys) != PackedArray.count(values)) {
            throw Errors.invalidArgument("a map cannot have " + PackedArray.count(keys) + " keys and "
                    + PackedArray.count(values) + " values");
        }
        builder.checkKeys(context, keys);
        return Results.map(context, keys, keysLength, values, valuesLength);
    }

    /// Gives its operand, a map whose keys were computed, after checking that none is NULL or repeated.
    public static ScalarFunction bindCheckKeys(NestedType.MapType type) {
        return new Binding("check_keys", List.of(type), type)
                .canFail()
                .with(ScalarFunction.Trait.RETURNS_SLICE)
                .to(Maps.class, "checkKeys", new MapBuilder(type));
    }

    public static long checkKeys(FunctionContext context, long map, int length, MapBuilder builder) {
        builder.checkKeys(context, PackedMap.keys(map));
        context.length = length;
        return map;
    }

    @SqlFunction(
            value = "map_from_entries(ARRAY) -> MAP",
            doc = "The map of structs of a key and a value; NULL if one of those is.")
    public static ScalarFunction bindFromEntries(CallSite call) {
        if (!(Operands.element(call, 0) instanceof NestedType.StructType entry)
                || entry.fields().size() != 2) {
            throw call.mismatch();
        }
        NestedType.MapType map = new NestedType.MapType(entry.part(0), entry.part(1));
        return call.returning(map)
                .canFail()
                .with(ScalarFunction.Trait.RETURNS_NULL)
                .to(Maps.class, "fromEntries", PackedStruct.of(entry), new MapBuilder(map));
    }

    public static long fromEntries(
            FunctionContext context, long entries, int length, PackedStruct entry, MapBuilder builder) {
        NestedWriter writer = context.nested();
        int mark = writer.height();
        if (PackedArray.hasNull(entries)) {
            return Results.none(context, mark);
        }
        for (int index = 0; index < PackedArray.count(entries); index++) {
            writer.pushField(PackedArray.address(entries, index), entry, 0);
            writer.pushField(PackedArray.address(entries, index), entry, 1);
        }
        return builder.finish(context, mark);
    }

    /// `map_concat`, of an array of its arguments.
    public static ScalarFunction bindConcat(NestedType.MapType type) {
        return new Binding("map_concat", List.of(new NestedType.ArrayType(type)), type)
                .canFail()
                .with(ScalarFunction.Trait.RETURNS_NULL)
                .to(Maps.class, "concat", new MapBuilder(type));
    }

    public static long concat(FunctionContext context, long maps, int length, MapBuilder builder) {
        int mark = context.nested().height();
        if (PackedArray.hasNull(maps)) {
            return Results.none(context, mark);
        }
        for (int index = 0; index < PackedArray.count(maps); index++) {
            long map = PackedArray.address(maps, index);
            builder.pushEntries(context.nested(), PackedMap.keys(map), PackedMap.values(map));
        }
        return builder.finish(context, mark);
    }

    /// Three arrays of one length: the keys of either map, and each map's values for them.
    public static ScalarFunction bindAlign(NestedType.MapType left, NestedType.MapType right) {
        NestedType aligned = new NestedType.StructType(List.of(
                new Column("keys", left.part(0)),
                new Column("left", left.part(1)),
                new Column("right", right.part(1))));
        return new Binding("align_maps", List.of(left, right), aligned)
                .to(
                        Maps.class,
                        "align",
                        new ValueOrder(left.key()),
                        PackedArray.encoding(left.value()),
                        PackedArray.encoding(right.value()),
                        PackedStruct.of(aligned));
    }

    public static long align(
            FunctionContext context,
            long left,
            int leftLength,
            long right,
            int rightLength,
            ValueOrder keys,
            Encoding leftValues,
            Encoding rightValues,
            PackedStruct aligned) {
        NestedWriter writer = context.nested();
        int leftCount = PackedMap.count(left);
        int rightCount = PackedMap.count(right);
        // The stack has a place for the right value of each key that there may be, and above those the keys.
        int mark = writer.height();
        writer.pushNulls(leftCount + rightCount);
        int firstKey = writer.height();
        writer.pushElements(PackedMap.keys(left), keys.encoding());
        PartSet known = writer.emptySet(leftCount);
        for (int key = firstKey; key < writer.height(); key++) {
            known.add(key, keys);
        }
        for (int index = 0; index < rightCount; index++) {
            int key = writer.height();
            writer.pushElement(PackedMap.keys(right), keys.encoding(), index);
            int match = known.find(key, keys);
            writer.truncate(match < 0 ? key + 1 : key);
            writer.pushElement(PackedMap.values(right), rightValues, index);
            writer.popInto(mark + (match < 0 ? key : match) - firstKey);
        }
        int count = writer.height() - firstKey;
        long allKeys = Results.array(context, firstKey, keys.encoding());
        int keysLength = context.length;
        writer.truncate(mark + count);
        long rights = Results.array(context, mark, rightValues);
        int rightsLength = context.length;

        writer.pushBytes(allKeys, keysLength);
        writer.pushElements(PackedMap.values(left), leftValues);
        writer.pushNulls(count - leftCount);
        writer.endArray(mark + 1, leftValues);
        writer.pushBytes(rights, rightsLength);
        writer.endStruct(aligned);
        return Results.top(context);
    }
}
