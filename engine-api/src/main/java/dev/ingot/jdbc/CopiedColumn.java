package dev.ingot.jdbc;

import dev.ingot.runtime.host.JavaValues;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.Objects;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.FieldVector;
import org.jspecify.annotations.Nullable;

/// A batch's plain values, copied to the heap in Arrow's layout. One copy for the batch costs less than Arrow's
/// checks of each access, and stays safe to read while another thread closes the result.
final class CopiedColumn {
    enum Kind {
        BOOLEAN,
        DATE,
        TIMESTAMP,
        INT,
        BIGINT,
        DOUBLE,
        NARROW_DECIMAL,
        STRING
    }

    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.nativeOrder());
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
    private static final byte[] EMPTY = {};
    private static final int DECIMAL_BYTES = 16;

    private final Kind kind;
    private final DataType type;
    private byte[] validity = EMPTY;
    private byte[] offsets = EMPTY;
    private byte[] data = EMPTY;

    private CopiedColumn(Kind kind, DataType type) {
        this.kind = kind;
        this.type = type;
    }

    /// Null for a type that is read value by value.
    static @Nullable CopiedColumn of(DataType type) {
        Kind kind = switch (type) {
            case Primitive primitive ->
                switch (primitive) {
                    case BOOLEAN -> Kind.BOOLEAN;
                    case DATE -> Kind.DATE;
                    case TIMESTAMP, TIMESTAMP_NTZ -> Kind.TIMESTAMP;
                    case INT -> Kind.INT;
                    case BIGINT -> Kind.BIGINT;
                    case DOUBLE -> Kind.DOUBLE;
                    case STRING -> Kind.STRING;
                    default -> null;
                };
            case DecimalType decimal
            when decimal.precision() <= DecimalType.MAX_NARROW_PRECISION -> Kind.NARROW_DECIMAL;
            default -> null;
        };
        return kind == null ? null : new CopiedColumn(kind, type);
    }

    void load(FieldVector vector) {
        int rows = vector.getValueCount();
        validity = copy(vector.getValidityBuffer(), Math.ceilDiv(rows, Byte.SIZE), validity);
        int bytes = switch (kind) {
            case BOOLEAN -> Math.ceilDiv(rows, Byte.SIZE);
            case INT, DATE -> rows * Integer.BYTES;
            case BIGINT, DOUBLE, TIMESTAMP -> rows * Long.BYTES;
            case NARROW_DECIMAL -> rows * DECIMAL_BYTES;
            case STRING -> {
                offsets = copy(vector.getOffsetBuffer(), (rows + 1) * Integer.BYTES, offsets);
                yield offset(rows);
            }
        };
        data = copy(vector.getDataBuffer(), bytes, data);
    }

    private static byte[] copy(ArrowBuf buffer, int bytes, byte[] reusable) {
        byte[] target = reusable.length >= bytes ? reusable : new byte[bytes];
        buffer.getBytes(0, target, 0, bytes);
        return target;
    }

    Kind kind() {
        return kind;
    }

    boolean isNull(int row) {
        return !bit(validity, row);
    }

    private static boolean bit(byte[] bits, int row) {
        return (bits[row >>> 3] & (1 << (row & 7))) != 0;
    }

    int intAt(int row) {
        return (int) INTS.get(data, row * Integer.BYTES);
    }

    long longAt(int row) {
        return (long) LONGS.get(data, row * Long.BYTES);
    }

    double doubleAt(int row) {
        return Double.longBitsToDouble(longAt(row));
    }

    String stringAt(int row) {
        int start = offset(row);
        return new String(data, start, offset(row + 1) - start, StandardCharsets.UTF_8);
    }

    /// A value that is not NULL, as the Java API gives it.
    Object valueAt(int row) {
        return switch (kind) {
            case BOOLEAN -> Boolean.valueOf(bit(data, row));
            case DATE -> LocalDate.ofEpochDay(intAt(row));
            case TIMESTAMP -> Objects.requireNonNull(JavaValues.toJava(longAt(row), type));
            case INT -> Integer.valueOf(intAt(row));
            case BIGINT -> Long.valueOf(longAt(row));
            case DOUBLE -> Double.valueOf(doubleAt(row));
            case NARROW_DECIMAL ->
                BigDecimal.valueOf((long) LONGS.get(data, row * DECIMAL_BYTES), ((DecimalType) type).scale());
            case STRING -> stringAt(row);
        };
    }

    private int offset(int row) {
        return (int) INTS.get(offsets, row * Integer.BYTES);
    }
}
