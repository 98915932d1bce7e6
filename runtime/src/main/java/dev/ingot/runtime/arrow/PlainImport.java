package dev.ingot.runtime.arrow;

import dev.ingot.runtime.table.StoredColumn;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Guarantees;
import dev.ingot.runtime.vector.Integers;
import java.util.function.LongUnaryOperator;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/// Reads a column that has no dictionary: in place where Arrow's layout is one of Ingot's, and otherwise converted a
/// batch at a time.
final class PlainImport implements ColumnImport {
    private static final long MILLIS_PER_DAY = 86_400_000;

    private final Field field;
    private final DataType type;
    private final boolean canonical;

    PlainImport(Field field) {
        this.field = field;
        this.type = ArrowTypes.toSql(field);
        this.canonical = ArrowTypes.isCanonical(field);
    }

    @Override
    public ColumnFormat layout() {
        boolean offsets = canonical && type.carrier() == Carrier.BYTES;
        return new ColumnFormat(type, offsets ? Encoding.OFFSETS : Encoding.plain(type), null, Guarantees.NONE);
    }

    @Override
    public StoredColumn adopt(CheckedVector vector) {
        if (type == Primitive.VOID) {
            return Expanded.NULLS;
        }
        long validity = vector.validity();
        if (!canonical) {
            return convert(vector, validity);
        }
        return switch (type) {
            case Primitive.BOOLEAN -> Expanded.booleans(vector.bits(), validity);

            default -> StoredColumn.of(inPlace(type, vector, validity));
        };
    }

    private static ColumnVector inPlace(DataType type, CheckedVector vector, long validity) {
        if (type.carrier() == Carrier.BYTES) {
            return new ColumnVector(
                    Encoding.OFFSETS,
                    vector.offsets(Integer.BYTES, vector.byteLimit()),
                    validity,
                    vector.bytes(),
                    null);
        }
        return type instanceof DecimalType decimal
                ? new ColumnVector(Encoding.INT128, vector.decimals(decimal, validity), validity)
                : new ColumnVector(Encoding.plain(type), vector.values(ArrowTypes.width(type)), validity);
    }

    private StoredColumn convert(CheckedVector vector, long validity) {
        return switch (field.getType()) {
            case ArrowType.Int integer
            when integer.getBitWidth() == Long.SIZE -> Expanded.unsignedLongs(vector.values(Long.BYTES), validity);
            case ArrowType.Int integer ->
                converted(
                        vector,
                        integer.getBitWidth() / Byte.SIZE,
                        validity,
                        value -> value & (-1L >>> -integer.getBitWidth()));
            case ArrowType.Date _ ->
                converted(
                        vector, Long.BYTES, validity, millis -> Math.toIntExact(Math.floorDiv(millis, MILLIS_PER_DAY)));
            case ArrowType.Timestamp timestamp ->
                converted(vector, Long.BYTES, validity, toMicros(timestamp.getUnit()));
            case ArrowType.Duration duration -> converted(vector, Long.BYTES, validity, toMicros(duration.getUnit()));
            default -> Expanded.views(vector.strings(validity), validity);
        };
    }

    /// The survey at registration converts every value, so a query never meets one that fails.
    private StoredColumn converted(CheckedVector vector, int width, long validity, LongUnaryOperator conversion) {
        long values = vector.values(width);
        String column = vector.column();
        return Expanded.integers(Encoding.plain(type), validity, null, row -> {
            long value = Integers.get(values, width, row);
            try {
                return conversion.applyAsLong(value);
            } catch (ArithmeticException inexact) {
                throw CheckedVector.invalid(
                        column, "has the value " + value + " in row " + row + ", which " + type.sql() + " cannot hold");
            }
        });
    }

    private static LongUnaryOperator toMicros(TimeUnit unit) {
        return switch (unit) {
            case SECOND -> seconds -> Math.multiplyExact(seconds, 1_000_000);
            case MILLISECOND -> millis -> Math.multiplyExact(millis, 1000);
            case MICROSECOND -> LongUnaryOperator.identity();
            case NANOSECOND ->
                nanos -> {
                    if (nanos % 1000 != 0) {
                        throw new ArithmeticException("finer than a microsecond");
                    }
                    return nanos / 1000;
                };
        };
    }
}
