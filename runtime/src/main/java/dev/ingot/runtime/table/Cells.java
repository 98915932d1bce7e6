package dev.ingot.runtime.table;

import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Views;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Moves single values between vectors and the constants that [DataType] describes.
public final class Cells {
    private static final BigInteger LOW_WORD =
            BigInteger.ONE.shiftLeft(Long.SIZE).subtract(BigInteger.ONE);

    private Cells() {}

    /// A constant of a type that is carried as an integer, as that integer.
    static long toInteger(Object constant) {
        return switch (constant) {
            case Boolean flag -> flag ? 1 : 0;
            case BigDecimal decimal -> decimal.unscaledValue().longValueExact();
            default -> ((Number) constant).longValue();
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
                put(encoding, values + (long) row * encoding.width(), constant, arena);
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

    private static void put(Encoding encoding, long address, Object constant, Arena arena) {
        switch (encoding) {
            case INT8 -> Memory.putByte(address, (byte) toInteger(constant));
            case INT16 -> Memory.putShort(address, (short) toInteger(constant));
            case INT32 -> Memory.putInt(address, (int) toInteger(constant));
            case INT64 -> Memory.putLong(address, toInteger(constant));
            case INT128 -> {
                BigInteger unscaled = ((BigDecimal) constant).unscaledValue();
                Memory.putLong(address, unscaled.longValue());
                Memory.putLong(
                        address + Long.BYTES, unscaled.shiftRight(Long.SIZE).longValue());
            }
            case FLOAT32 -> Memory.putFloat(address, (Float) constant);
            case FLOAT64 -> Memory.putDouble(address, (Double) constant);
            case VIEWS -> {
                byte[] bytes = Bytes.of(constant).toArray();
                Views.put(address, arena.copyOf(bytes), bytes.length);
            }
            case OFFSETS, NESTED -> throw new IllegalArgumentException("no constant is written as " + encoding);
        }
    }
}
