package dev.ingot.formats.file;

import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.decimal.PowersOfTen;
import dev.ingot.runtime.function.time.Micros;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.nested.PackedStruct;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.NestedType.ArrayType;
import dev.ingot.runtime.type.NestedType.MapType;
import dev.ingot.runtime.type.NestedType.StructType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Strings;
import java.util.Arrays;

/// Turns a value of one file's type into one of the type that [MergedTypes] found for all files.
interface Widening {
    Widening BYTES = (address, length, out) -> out.pushBytes(address, length);

    /// Pushes the value whose bytes are given: a slot in its plain encoding, a string or a nested value.
    void push(long address, int length, NestedWriter out);

    /// Whether vectors of `from` serve as they are, since a scan may give integers in any width.
    static boolean isNeedless(DataType from, DataType to) {
        return from.equals(to)
                || (from.isNumeric() && !to.isFloating() && MergedTypes.scale(from) == MergedTypes.scale(to));
    }

    static Widening of(DataType from, DataType to) {
        if (from == Primitive.VOID) {
            return (_, _, out) -> out.pushNull();
        }
        return switch (to) {
            case ArrayType(DataType element) when !from.equals(to) -> ofArray(((ArrayType) from).element(), element);
            case StructType struct
            when !from.equals(to) ->
                ofStruct(
                        PackedStruct.of((StructType) from),
                        PackedStruct.of(struct),
                        MergedTypes.places(struct.fields(), ((StructType) from).fields()));
            case MapType map
            when !from.equals(to) -> ofStruct(PackedStruct.of((MapType) from), PackedStruct.of(map), new int[] {0, 1});
            case NestedType _ -> BYTES;
            case Primitive.STRING, Primitive.BINARY -> BYTES;
            case Primitive.FLOAT -> (slot, _, out) -> out.pushFloat(Memory.getFloat(slot));
            case Primitive.DOUBLE -> toDouble(from);
            case Primitive.TIMESTAMP_NTZ ->
                from.equals(to) ? scaling(0) : (slot, _, out) -> out.pushLong(midnight(Memory.getInt(slot)));
            default -> scaling(MergedTypes.scale(to) - MergedTypes.scale(from));
        };
    }

    /// Pushes a row of a vector that is in its type's plain encoding, or an element of an array.
    default void push(ColumnVector vector, int row, NestedWriter out) {
        int width = vector.encoding().width();
        if (vector.isNull(row)) {
            out.pushNull();
        } else if (vector.encoding() == Encoding.VIEWS || vector.encoding() == Encoding.OFFSETS) {
            push(Strings.address(vector, row), Strings.length(vector, row), out);
        } else {
            push(vector.values() + (long) row * width, width, out);
        }
    }

    private static Widening toDouble(DataType from) {
        return switch (from) {
            case Primitive.DOUBLE -> (slot, _, out) -> out.pushDouble(Memory.getDouble(slot));
            case Primitive.FLOAT -> (slot, _, out) -> out.pushDouble(Memory.getFloat(slot));
            default -> (slot, width, out) -> out.pushDouble((double) Integers.get(slot, width, 0));
        };
    }

    private static Widening scaling(int digits) {
        long factorLow = PowersOfTen.low(digits);
        long factorHigh = PowersOfTen.high(digits);
        return (slot, width, out) -> {
            long low = Integers.get(slot, width, 0);
            long high = width > Long.BYTES ? Memory.getLong(slot + Long.BYTES) : low >> 63;
            out.pushWide(low * factorLow, Int128.multiplyHigh(low, high, factorLow, factorHigh));
        };
    }

    private static long midnight(int day) {
        if (Math.abs((long) day) > Long.MAX_VALUE / Micros.PER_DAY) {
            throw FileErrors.damaged("a date is too far off to become a timestamp");
        }
        return day * Micros.PER_DAY;
    }

    private static Widening ofArray(DataType from, DataType to) {
        Widening element = of(from, to);
        Encoding found = PackedArray.encoding(from);
        Encoding wanted = PackedArray.encoding(to);
        return (array, _, out) -> {
            int mark = out.height();
            ColumnVector elements = PackedArray.vector(array, found);
            for (int index = 0; index < PackedArray.count(array); index++) {
                element.push(elements, index, out);
            }
            out.endArray(mark, wanted);
        };
    }

    /// @param places where each field of `to` is in `from`, or -1
    private static Widening ofStruct(PackedStruct from, PackedStruct to, int[] places) {
        Widening[] fields = new Widening[places.length];
        Arrays.setAll(
                fields,
                field -> of(
                        places[field] < 0 ? Primitive.VOID : from.types().get(places[field]),
                        to.types().get(field)));
        return (struct, _, out) -> {
            for (int field = 0; field < fields.length; field++) {
                int place = places[field];
                if (place < 0 || PackedStruct.isNull(struct, place)) {
                    out.pushNull();
                } else if (from.encoding(place) == Encoding.OFFSETS) {
                    int offset = from.offset(place);
                    fields[field].push(PackedStruct.address(struct, offset), PackedStruct.length(struct, offset), out);
                } else {
                    fields[field].push(
                            struct + from.offset(place), from.encoding(place).width(), out);
                }
            }
            out.endStruct(to);
        };
    }
}
