package dev.ingot.runtime.arrow;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Encoding;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.vector.complex.MapVector;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;

/// How SQL types and Arrow types correspond. Each SQL type has one Arrow type, the one that Spark gives it; several
/// Arrow types may be read as one SQL type.
public final class ArrowTypes {
    private static final int DECIMAL_BITS = 128;

    private ArrowTypes() {}

    public static Field toField(String name, DataType type, boolean nullable) {
        List<Field> children = switch (type) {
            case NestedType.ArrayType(DataType element) -> List.of(toField("element", element, true));
            case NestedType.StructType struct -> {
                List<String> names = struct.distinctNames();
                yield IntStream.range(0, names.size())
                        .mapToObj(field -> toField(names.get(field), struct.part(field), true))
                        .toList();
            }
            case NestedType.MapType(DataType key, DataType value) ->
                List.of(new Field(
                        MapVector.DATA_VECTOR_NAME,
                        FieldType.notNullable(ArrowType.Struct.INSTANCE),
                        List.of(toField(MapVector.KEY_NAME, key, false), toField(MapVector.VALUE_NAME, value, true))));
            default -> List.of();
        };
        return new Field(name, new FieldType(nullable, toArrow(type), null), children);
    }

    private static ArrowType toArrow(DataType type) {
        return switch (type) {
            case Primitive primitive -> toArrow(primitive);
            case DecimalType(int precision, int scale) -> new ArrowType.Decimal(precision, scale, DECIMAL_BITS);
            case IntervalType interval ->
                interval.isYearMonth()
                        ? new ArrowType.Interval(IntervalUnit.YEAR_MONTH)
                        : new ArrowType.Duration(TimeUnit.MICROSECOND);
            case NestedType.ArrayType _ -> ArrowType.List.INSTANCE;
            case NestedType.StructType _ -> ArrowType.Struct.INSTANCE;
            case NestedType.MapType _ -> new ArrowType.Map(false);
        };
    }

    /// Apart, since constants among a switch's patterns take the JVM long to link, and a first query waits for that.
    private static ArrowType toArrow(Primitive type) {
        return switch (type) {
            case VOID -> ArrowType.Null.INSTANCE;
            case BOOLEAN -> ArrowType.Bool.INSTANCE;
            case TINYINT, SMALLINT, INT, BIGINT ->
                new ArrowType.Int(Encoding.plain(type).width() * Byte.SIZE, true);
            case FLOAT -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
            case DOUBLE -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
            case STRING -> ArrowType.Utf8.INSTANCE;
            case BINARY -> ArrowType.Binary.INSTANCE;
            case DATE -> new ArrowType.Date(DateUnit.DAY);
            case TIMESTAMP -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, "UTC");
            case TIMESTAMP_NTZ -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, null);
        };
    }

    /// The SQL type of a flat field's values, leaving aside any dictionary.
    static DataType toSql(Field field) {

        return switch (field.getType()) {
            case ArrowType.Null _ -> Primitive.VOID;
            case ArrowType.Bool _ -> Primitive.BOOLEAN;
            case ArrowType.Int integer -> integerType(integer);
            case ArrowType.FloatingPoint floating
            when floating.getPrecision() == FloatingPointPrecision.SINGLE -> Primitive.FLOAT;
            case ArrowType.FloatingPoint floating
            when floating.getPrecision() == FloatingPointPrecision.DOUBLE -> Primitive.DOUBLE;
            case ArrowType.Utf8 _, ArrowType.LargeUtf8 _, ArrowType.Utf8View _ -> Primitive.STRING;
            case ArrowType.Binary _, ArrowType.LargeBinary _, ArrowType.BinaryView _ -> Primitive.BINARY;
            case ArrowType.Date _ -> Primitive.DATE;
            case ArrowType.Timestamp timestamp ->
                timestamp.getTimezone() == null || timestamp.getTimezone().isEmpty()
                        ? Primitive.TIMESTAMP_NTZ
                        : Primitive.TIMESTAMP;
            case ArrowType.Decimal decimal
            when isSql(decimal) -> new DecimalType(decimal.getPrecision(), decimal.getScale());
            case ArrowType.Interval interval
            when interval.getUnit() == IntervalUnit.YEAR_MONTH -> IntervalType.YEAR_MONTH;
            case ArrowType.Duration _ -> IntervalType.DAY_TIME;
            default -> throw unsupported(field, "");
        };
    }

    /// An unsigned integer takes the next wider type.
    private static DataType integerType(ArrowType.Int integer) {
        return switch (integer.getIsSigned() ? integer.getBitWidth() : 2 * integer.getBitWidth()) {
            case Byte.SIZE -> Primitive.TINYINT;
            case Short.SIZE -> Primitive.SMALLINT;
            case Integer.SIZE -> Primitive.INT;
            case Long.SIZE -> Primitive.BIGINT;
            default -> new DecimalType(20, 0);
        };
    }

    private static boolean isSql(ArrowType.Decimal decimal) {
        return decimal.getBitWidth() == DECIMAL_BITS
                && decimal.getPrecision() >= 1
                && decimal.getPrecision() <= DecimalType.MAX_PRECISION
                && decimal.getScale() >= 0
                && decimal.getScale() <= decimal.getPrecision();
    }

    /// Whether a field's own buffers are laid out as those of a result of its SQL type would be.
    static boolean isCanonical(Field field) {
        return field.getDictionary() == null
                && switch (field.getType()) {
                    case ArrowType.Timestamp timestamp -> timestamp.getUnit() == TimeUnit.MICROSECOND;

                    default -> field.getType().equals(toArrow(toSql(field)));
                };
    }

    /// The bytes of each value of a fixed-width type in its canonical layout.
    static int width(DataType type) {
        return type instanceof DecimalType
                ? DECIMAL_BITS / Byte.SIZE
                : Encoding.plain(type).width();
    }

    static QueryException unsupported(Field field, String how) {
        return QueryException.unsupported(
                "the Arrow type " + field.getType() + " of \"" + field.getName() + "\"" + how);
    }
}
