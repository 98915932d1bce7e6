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
import dev.ingot.runtime.nested.ValueOrder;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Encoding;
import java.util.BitSet;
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
        return call.returning(Primitive.BOOLEAN)
                .with(ScalarFunction.Trait.RETURNS_NULL)
                .passing(0)
                .stacking(1, 2)
                .to(Maps.class, "containsKey", new ValueOrder(key));
    }

    public static boolean containsKey(FunctionContext context, long map, int length, int key, ValueOrder keys) {
        return ArraySearch.position(context, PackedMap.keys(map), 0, key, keys) > 0;
    }

    @SqlFunction(value = "map_entries(MAP) -> ARRAY", doc = "The entries, as structs of `key` and `value`.")
    public static ScalarFunction bindEntries(CallSite call) {
        NestedType.MapType map = Operands.map(call, 0);
        NestedType entry =
                new NestedType.StructType(List.of(new Column("key", map.key()), new Column("value", map.value())));
        return call.returning(new NestedType.ArrayType(entry)).to(Maps.class, "entries", PackedStruct.of(entry));
    }

    /// Whether a function is one that [#bindEntries] gave.
    public static boolean listsEntries(ScalarFunction function) {
        return function.method().getDeclaringClass() == Maps.class
                && function.method().getName().equals("entries");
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
        int mark = context.nested().height();
        builder.pushEntries(context.nested(), keys, values);
        return builder.finish(context, mark);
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

    /// For each key of either map, the struct of it and its two values.
    public static ScalarFunction bindAlign(NestedType.MapType left, NestedType.MapType right) {
        NestedType entry = new NestedType.StructType(List.of(
                new Column("key", left.key()), new Column("left", left.value()), new Column("right", right.value())));
        return new Binding("align_maps", List.of(left, right), new NestedType.ArrayType(entry))
                .to(Maps.class, "align", new ValueOrder(left.key()), PackedStruct.of(entry));
    }

    public static long align(
            FunctionContext context,
            long left,
            int leftLength,
            long right,
            int rightLength,
            ValueOrder keys,
            PackedStruct entry) {
        NestedWriter writer = context.nested();
        int mark = writer.height();
        writer.pushElements(PackedMap.keys(right), keys.encoding());
        int middle = writer.height();
        writer.pushElements(PackedMap.keys(left), keys.encoding());
        int end = writer.height();
        PartSet known = writer.emptySet(end - mark);
        for (int key = mark; key < middle; key++) {
            known.add(key, keys);
        }
        BitSet matched = new BitSet();
        for (int key = middle; key < end; key++) {
            int match = known.find(key, keys);
            if (match >= 0) {
                matched.set(match - mark);
            }
            writer.pushCopy(key);
            writer.pushElement(PackedMap.values(left), entry.encoding(1), key - middle);
            if (match < 0) {
                writer.pushNull();
            } else {
                writer.pushElement(PackedMap.values(right), entry.encoding(2), match - mark);
            }
            writer.endStruct(entry);
        }
        for (int index = matched.nextClearBit(0); index < middle - mark; index = matched.nextClearBit(index + 1)) {
            writer.pushCopy(mark + index);
            writer.pushNull();
            writer.pushElement(PackedMap.values(right), entry.encoding(2), index);
            writer.endStruct(entry);
        }
        return Results.arrayAbove(context, end, mark, Encoding.OFFSETS);
    }
}
