package dev.ingot.runtime.host;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Encoding;
import java.lang.invoke.MethodType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/// The SQL types of Java's classes and values.
public final class JavaTypes {
    /// What Spark takes a `BigDecimal` of unknown size for.
    public static final DecimalType ANY_DECIMAL = new DecimalType(DecimalType.MAX_PRECISION, 18);

    private static final Map<Class<?>, DataType> FLAT = Map.ofEntries(
            Map.entry(Boolean.class, Primitive.BOOLEAN),
            Map.entry(Byte.class, Primitive.TINYINT),
            Map.entry(Short.class, Primitive.SMALLINT),
            Map.entry(Integer.class, Primitive.INT),
            Map.entry(Long.class, Primitive.BIGINT),
            Map.entry(Float.class, Primitive.FLOAT),
            Map.entry(Double.class, Primitive.DOUBLE),
            Map.entry(BigDecimal.class, ANY_DECIMAL),
            Map.entry(String.class, Primitive.STRING),
            Map.entry(byte[].class, Primitive.BINARY),
            Map.entry(LocalDate.class, Primitive.DATE),
            Map.entry(Instant.class, Primitive.TIMESTAMP),
            Map.entry(LocalDateTime.class, Primitive.TIMESTAMP_NTZ),
            Map.entry(Period.class, IntervalType.YEAR_MONTH),
            Map.entry(Duration.class, IntervalType.DAY_TIME));

    private JavaTypes() {}

    public static Class<?> boxed(Class<?> type) {
        return type.isPrimitive() ? MethodType.methodType(type).wrap().returnType() : type;
    }

    /// The type of a class that results give for a value that is not nested, or of its primitive.
    public static DataType ofFlat(Class<?> type) {
        DataType flat = FLAT.get(boxed(type));
        if (flat == null) {
            throw unsupported(type);
        }
        return flat;
    }

    /// The type of a record's component or an array's element.
    public static DataType of(Type type) {
        return of(type, List.of());
    }

    private static DataType of(Type type, List<Class<?>> enclosing) {
        return switch (type) {
            case ParameterizedType list
            when list.getRawType() == List.class ->
                new NestedType.ArrayType(of(list.getActualTypeArguments()[0], enclosing));
            case ParameterizedType map
            when map.getRawType() == Map.class ->
                new NestedType.MapType(
                        of(map.getActualTypeArguments()[0], enclosing), of(map.getActualTypeArguments()[1], enclosing));
            case Class<?> record
            when record.isRecord() -> {
                if (enclosing.contains(record)) {
                    throw QueryException.unsupported("the record " + record.getName() + ", which holds itself,");
                }
                List<Class<?>> path = new ArrayList<>(enclosing);
                path.add(record);
                yield new NestedType.StructType(Arrays.stream(record.getRecordComponents())
                        .map(component -> new Column(component.getName(), of(component.getGenericType(), path)))
                        .toList());
            }
            case Class<?> text when text == UUID.class || Enum.class.isAssignableFrom(text) -> Primitive.STRING;
            case Class<?> time when time == OffsetDateTime.class || time == ZonedDateTime.class -> Primitive.TIMESTAMP;
            case Class<?> flat -> ofFlat(flat);
            default -> throw unsupported(type);
        };
    }

    /// The type that a literal with this value has.
    public static DataType ofValue(@Nullable Object value) {
        return switch (value) {
            case null -> Primitive.VOID;
            case BigDecimal decimal -> ofDecimal(decimal);
            case List<?> elements -> new NestedType.ArrayType(ofAll(elements));
            case Map<?, ?> map -> new NestedType.MapType(ofAll(map.keySet()), ofAll(map.values()));
            default -> {
                DataType flat = FLAT.get(value.getClass());
                yield flat == null ? of(value.getClass()) : flat;
            }
        };
    }

    /// The type that holds all the values.
    public static DataType ofAll(Collection<?> values) {
        DataType all = Primitive.VOID;
        for (Object value : values) {
            DataType next = ofValue(value);
            DataType wider = holdingBoth(all, next);
            if (wider == null) {
                throw new QueryException(
                        SqlState.TYPE_MISMATCH, "no type holds both " + all.sql() + " and " + next.sql() + " values");
            }
            all = wider;
        }
        return all;
    }

    /// The type of one kind that holds the values of two exactly, if there is one.
    public static @Nullable DataType holdingBoth(DataType one, DataType other) {
        if (one.equals(other) || other == Primitive.VOID) {
            return one;
        }
        if (one == Primitive.VOID) {
            return other;
        }
        if (one.isIntegral() && other.isIntegral()) {
            return Encoding.plain(one).width() > Encoding.plain(other).width() ? one : other;
        }
        if (one instanceof DecimalType left && other instanceof DecimalType right) {
            int scale = Math.max(left.scale(), right.scale());
            int precision = scale + Math.max(left.precision() - left.scale(), right.precision() - right.scale());
            return precision > DecimalType.MAX_PRECISION ? null : new DecimalType(precision, scale);
        }
        if (one instanceof NestedType.ArrayType left && other instanceof NestedType.ArrayType right) {
            DataType element = holdingBoth(left.element(), right.element());
            return element == null ? null : new NestedType.ArrayType(element);
        }
        return null;
    }

    private static DataType ofDecimal(BigDecimal value) {
        int scale = Math.max(value.scale(), 0);
        long precision = scale + Math.max(0, (long) value.precision() - value.scale());
        if (precision > DecimalType.MAX_PRECISION) {
            throw new QueryException(
                    SqlState.OUT_OF_RANGE, value + " has more than " + DecimalType.MAX_PRECISION + " digits");
        }
        return new DecimalType((int) precision, scale);
    }

    private static QueryException unsupported(Type type) {
        return QueryException.unsupported("the Java type " + type.getTypeName());
    }
}
