package dev.ingot.runtime.nested;

import dev.ingot.runtime.function.Binding;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Makes every negative zero inside a nested value positive, as a group's key must be.
public final class PositiveZeros {
    private final DataType type;
    private final int width;
    private final @Nullable PackedStruct layout;
    /// An array's element, a struct's fields, or a map's two arrays. Null for those without floating-point numbers.
    private final @Nullable PositiveZeros[] parts;

    private PositiveZeros(DataType type) {
        this.type = type;
        width = Words.width(type);
        layout = PackedStruct.ofAny(type);
        List<DataType> types =
                layout != null ? layout.types() : type instanceof NestedType array ? array.children() : List.of();
        parts = new PositiveZeros[types.size()];
        for (int part = 0; part < parts.length; part++) {
            parts[part] = NestedType.contains(types.get(part), DataType::isFloating)
                    ? new PositiveZeros(types.get(part))
                    : null;
        }
    }

    /// The function for values of a nested type.
    public static ScalarFunction of(NestedType type) {
        return new Binding("positive_zeros", List.of(type), type)
                .to(PositiveZeros.class, "normalized", new PositiveZeros(type));
    }

    public static long normalized(FunctionContext context, long value, int length, PositiveZeros zeros) {
        long copy = context.arena().copyOf(value, length);
        zeros.normalize(copy);
        context.length = length;
        return copy;
    }

    /// @param value where a number or a nested value lies
    private void normalize(long value) {
        if (type == Primitive.DOUBLE) {
            Memory.putDouble(value, Memory.getDouble(value) + 0.0);
        } else if (type == Primitive.FLOAT) {
            Memory.putFloat(value, Memory.getFloat(value) + 0.0f);
        } else if (layout == null) {
            PositiveZeros element = Objects.requireNonNull(parts[0]);
            for (int index = 0; index < PackedArray.count(value); index++) {
                if (!PackedArray.isNull(value, index)) {
                    element.normalize(
                            element.width == Words.SPAN
                                    ? PackedArray.address(value, index)
                                    : PackedArray.slots(value) + (long) index * element.width);
                }
            }
        } else {
            for (int field = 0; field < parts.length; field++) {
                PositiveZeros part = parts[field];
                if (part != null && !PackedStruct.isNull(value, field)) {
                    int offset = layout.offset(field);
                    part.normalize(part.width == Words.SPAN ? PackedStruct.address(value, offset) : value + offset);
                }
            }
        }
    }
}
