package dev.ingot.runtime.table;

import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Dictionary;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Strings;
import dev.ingot.runtime.vector.Views;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Moves single values between vectors and the constants that [DataType] describes.
public final class Cells {
    private Cells() {}

    /// A constant of a type that is carried as an integer, as that integer.
    public static long toInteger(Object constant) {
        return switch (constant) {
            case Boolean flag -> flag ? 1 : 0;
            case BigDecimal decimal -> decimal.unscaledValue().longValueExact();
            default -> ((Number) constant).longValue();
        };
    }

    /// SQL's order, in which strings compare as UTF-8 and the two zeros are equal.
    static int compare(Object left, Object right) {
        return switch (left) {
            case Float value -> Float.compare(value + 0.0f, (Float) right + 0.0f);
            case Double value -> Double.compare(value + 0.0, (Double) right + 0.0);
            case BigDecimal value -> value.compareTo((BigDecimal) right);
            case String text -> Bytes.utf8(text).compareTo(Bytes.of(right));
            case Bytes bytes -> bytes.compareTo(Bytes.of(right));
            default -> Long.compare(toInteger(left), toInteger(right));
        };
    }

    /// A row, in any encoding, as a constant. A string comes as [Bytes], since it may not be UTF-8.
    static @Nullable Object raw(DataType type, ColumnVector vector, int row) {
        if (vector.isNull(row)) {
            return null;
        }
        Dictionary dictionary = vector.dictionary();
        if (dictionary != null) {
            return raw(type, dictionary.entries(), (int) Integers.get(vector, row));
        }
        long address = vector.values() + (long) row * vector.encoding().width();
        return switch (vector.encoding()) {
            case INT8, INT16, INT32, INT64 -> fromInteger(type, Integers.get(vector, row));
            case INT128 ->
                Int128.toBigDecimal(
                        Memory.getLong(address), Memory.getLong(address + Long.BYTES), ((DecimalType) type).scale());
            case FLOAT32 -> Float.valueOf(Memory.getFloat(address));
            case FLOAT64 -> Double.valueOf(Memory.getDouble(address));
            case OFFSETS, VIEWS -> rawBytes(type, Strings.address(vector, row), Strings.length(vector, row));
        };
    }

    /// The constant for a string or a nested value.
    public static Object ofBytes(DataType type, long address, int length) {
        return Objects.requireNonNull(constantOf(type, rawBytes(type, address, length)));
    }

    private static Object rawBytes(DataType type, long address, int length) {
        return type instanceof NestedType nested
                ? NestedCells.read(nested, address)
                : new Bytes(Memory.getBytes(address, length));
    }

    /// A row, in any encoding, as a constant.
    public static @Nullable Object get(DataType type, ColumnVector vector, int row) {
        return constantOf(type, raw(type, vector, row));
    }

    /// The constant for what [#raw] gave.
    static @Nullable Object constantOf(DataType type, @Nullable Object raw) {
        return type == Primitive.STRING && raw instanceof Bytes bytes
                ? new String(bytes.toArray(), StandardCharsets.UTF_8)
                : raw;
    }

    /// The constant that an integer carries.
    public static Object fromInteger(DataType type, long value) {
        if (type instanceof DecimalType decimal) {
            return BigDecimal.valueOf(value, decimal.scale());
        }
        return switch (type.carrier()) {
            case BOOLEAN -> Boolean.valueOf(value != 0);
            case INT -> Integer.valueOf((int) value);
            default -> Long.valueOf(value);
        };
    }

    /// Writes constants in the plain encoding of their type. The vector lasts as long as `arena`'s pieces do.
    public static ColumnVector vectorOf(DataType type, List<? extends @Nullable Object> constants, Arena arena) {
        Encoding encoding = Encoding.plain(type);
        int rows = constants.size();
        long values = arena.allocate((long) rows * encoding.width());
        Memory.fill(values, (long) rows * encoding.width(), (byte) 0);
        long validity = 0;
        for (int row = 0; row < rows; row++) {
            Object constant = constants.get(row);
            if (constant != null) {
                put(type, values + (long) row * encoding.width(), constant, arena);
                continue;
            }
            if (validity == 0) {
                validity = arena.allocate(Bitmaps.bytesFor(rows));
                Memory.fill(validity, Bitmaps.bytesFor(rows), (byte) -1);
            }
            Bitmaps.clear(validity, row);
        }
        return new ColumnVector(encoding, values, validity);
    }

    private static void put(DataType type, long address, Object constant, Arena arena) {
        switch (Encoding.plain(type)) {
            case INT8 -> Memory.putByte(address, (byte) toInteger(constant));
            case INT16 -> Memory.putShort(address, (short) toInteger(constant));
            case INT32 -> Memory.putInt(address, (int) toInteger(constant));
            case INT64 -> Memory.putLong(address, toInteger(constant));
            case INT128 -> {
                Memory.putLong(address, Int128.low((BigDecimal) constant));
                Memory.putLong(address + Long.BYTES, Int128.high((BigDecimal) constant));
            }
            case FLOAT32 -> Memory.putFloat(address, (Float) constant);
            case FLOAT64 -> Memory.putDouble(address, (Double) constant);
            case VIEWS, OFFSETS -> {
                if (constant instanceof String text) {
                    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
                    Views.put(address, arena.copyOf(bytes), bytes.length);
                } else {
                    NestedWriter writer = new NestedWriter(arena);
                    NestedCells.push(writer, type, constant);
                    writer.popTo(address);
                }
            }
        }
    }
}
