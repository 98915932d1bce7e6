package dev.ingot.runtime.table;

import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.nested.PackedStruct;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Packs the constants of nested types, and reads them back.
public final class NestedCells {
    private NestedCells() {}

    /// Pushes a constant of any type.
    public static void push(NestedWriter writer, DataType type, @Nullable Object constant) {
        switch (constant) {
            case null -> writer.pushNull();
            case List<?> parts -> pushParts(writer, (NestedType) type, parts);
            case Float value -> writer.pushFloat(value);
            case Double value -> writer.pushDouble(value);
            case BigDecimal value -> writer.pushWide(Int128.low(value), Int128.high(value));
            case String _, Bytes _ -> writer.pushBytes(Bytes.of(constant).toArray());
            default -> writer.pushLong(Cells.toInteger(constant));
        }
    }

    private static void pushParts(NestedWriter writer, NestedType type, List<?> parts) {
        int mark = writer.height();
        for (int index = 0; index < parts.size(); index++) {
            push(writer, type.part(index), parts.get(index));
        }
        if (type instanceof NestedType.ArrayType(DataType element)) {
            writer.endArray(mark, PackedArray.encoding(element));
        } else {
            writer.endStruct(PackedStruct.of(type));
        }
    }

    /// The constant for the value at an address.
    public static List<@Nullable Object> read(NestedType type, long address) {
        List<@Nullable Object> parts = new ArrayList<>();
        if (type instanceof NestedType.ArrayType(DataType element)) {
            ColumnVector elements = PackedArray.vector(address, PackedArray.encoding(element));
            for (int index = 0; index < PackedArray.count(address); index++) {
                parts.add(Cells.get(element, elements, index));
            }
        } else {
            PackedStruct layout = PackedStruct.of(type);
            for (int field = 0; field < layout.types().size(); field++) {
                parts.add(PackedStruct.isNull(address, field) ? null : readField(layout, address, field));
            }
        }
        return Collections.unmodifiableList(parts);
    }

    private static @Nullable Object readField(PackedStruct layout, long struct, int field) {
        DataType type = layout.types().get(field);
        int offset = layout.offset(field);
        return layout.encoding(field) == Encoding.OFFSETS
                ? Cells.ofBytes(type, PackedStruct.address(struct, offset), PackedStruct.length(struct, offset))
                : Cells.get(type, new ColumnVector(layout.encoding(field), struct + offset, 0), 0);
    }
}
