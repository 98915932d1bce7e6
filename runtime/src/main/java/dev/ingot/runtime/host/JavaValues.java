package dev.ingot.runtime.host;

import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.number.DecimalTypes;
import dev.ingot.runtime.function.time.Micros;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// Converts between standard Java objects and the constants that [DataType] describes. Times are cut to microseconds.
public final class JavaValues {
    private static final int NANOS_PER_MICRO = 1000;

    private JavaValues() {}

    /// The constant for a value, in a type that [JavaTypes] gave for it or its class.
    public static @Nullable Object toConstant(@Nullable Object value, DataType type) {
        return switch (value) {
            case null -> null;
            case String _, Long _, Double _, Boolean _, Float _ -> value;
            case BigDecimal decimal -> DecimalTypes.rounded(decimal, (DecimalType) type);
            case Number integer when type == Primitive.BIGINT -> Long.valueOf(integer.longValue());
            case Number integer -> Integer.valueOf(integer.intValue());
            case byte[] bytes -> new Bytes(bytes);
            case List<?> elements -> toConstants(elements, ((NestedType.ArrayType) type).element());
            case Map<?, ?> map -> toConstant(map, (NestedType.MapType) type);
            case Record record -> toConstant(record, (NestedType.StructType) type);
            case Enum<?> constant -> constant.name();
            case UUID id -> id.toString();
            default -> count(value, type);
        };
    }

    /// The standard Java object for a constant: a `List` for an array, and a `Map` in order for a map or a struct.
    public static @Nullable Object toJava(@Nullable Object constant, DataType type) {
        return constant == null
                ? null
                : switch (type) {
                    case Primitive.TINYINT -> Byte.valueOf(((Number) constant).byteValue());
                    case Primitive.SMALLINT -> Short.valueOf(((Number) constant).shortValue());
                    case Primitive.BINARY -> constant instanceof Bytes bytes ? bytes.toArray() : constant;
                    case Primitive.DATE -> LocalDate.ofEpochDay((Integer) constant);
                    case Primitive.TIMESTAMP -> instant((Long) constant);
                    case Primitive.TIMESTAMP_NTZ -> dateTime((Long) constant);
                    case IntervalType interval ->
                        interval.isYearMonth() ? period((Integer) constant) : duration((Long) constant);
                    case NestedType.ArrayType(DataType element) ->
                        list(((List<?>) constant).size(), index -> toJava(((List<?>) constant).get(index), element));
                    case NestedType.MapType(DataType key, DataType value) -> {
                        List<?> keys = (List<?>) ((List<?>) constant).getFirst();
                        List<?> values = (List<?>) ((List<?>) constant).getLast();
                        yield map(
                                keys.size(),
                                entry -> toJava(keys.get(entry), key),
                                entry -> toJava(values.get(entry), value));
                    }
                    case NestedType.StructType struct ->
                        map(
                                struct.fields().size(),
                                struct.distinctNames()::get,
                                field -> toJava(((List<?>) constant).get(field), struct.part(field)));
                    case Primitive _, DecimalType _ -> constant;
                };
    }

    /// The parts of a nested value. A stream would take ten frames of the reader's stack for each level.
    public static List<@Nullable Object> list(int size, IntFunction<@Nullable Object> part) {
        List<@Nullable Object> parts = new ArrayList<>(size);
        for (int index = 0; index < size; index++) {
            parts.add(part.apply(index));
        }
        return Collections.unmodifiableList(parts);
    }

    /// Some constant of a type that is not nested.
    public static Object zero(DataType type) {
        if (type instanceof DecimalType decimal) {
            return BigDecimal.valueOf(0, decimal.scale());
        }
        return switch (type.carrier()) {
            case BOOLEAN -> false;
            case INT -> 0;
            case LONG -> 0L;
            case FLOAT -> 0f;
            case DOUBLE -> 0d;
            default -> type == Primitive.STRING ? "" : new Bytes(new byte[0]);
        };
    }

    static Instant instant(long micros) {
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }

    static LocalDateTime dateTime(long micros) {
        return LocalDateTime.ofInstant(instant(micros), ZoneOffset.UTC);
    }

    static Period period(int months) {
        return Period.ofMonths(months).normalized();
    }

    static Duration duration(long micros) {
        return Duration.of(micros, ChronoUnit.MICROS);
    }

    /// A date, time or interval as its days, months or microseconds.
    static Number count(Object value, DataType type) {
        try {
            return switch (value) {
                case LocalDate date -> Math.toIntExact(date.toEpochDay());
                case Instant instant -> micros(instant.getEpochSecond(), instant.getNano());
                case LocalDateTime time -> count(time.toInstant(ZoneOffset.UTC), type);
                case OffsetDateTime time -> micros(time.toEpochSecond(), time.getNano());
                case ZonedDateTime time -> micros(time.toEpochSecond(), time.getNano());
                case Duration duration -> micros(duration.getSeconds(), duration.getNano());
                case Period period when period.equals(period.withDays(0)) -> Math.toIntExact(period.toTotalMonths());
                default -> throw Errors.outOfRange(value, type);
            };
        } catch (ArithmeticException _) {
            throw Errors.outOfRange(value, type);
        }
    }

    /// The least values overflow in their whole seconds alone, so a negative one counts back from the next second.
    private static long micros(long seconds, int nanos) {
        int carry = seconds < 0 ? 1 : 0;
        return Math.addExact(
                Math.multiplyExact(seconds + carry, Micros.PER_SECOND),
                nanos / NANOS_PER_MICRO - carry * Micros.PER_SECOND);
    }

    private static List<@Nullable Object> toConstants(Collection<?> values, DataType type) {
        List<@Nullable Object> constants = new ArrayList<>(values.size());
        values.forEach(value -> constants.add(toConstant(value, type)));
        return constants;
    }

    private static Object toConstant(Map<?, ?> map, NestedType.MapType type) {
        List<@Nullable Object> keys = toConstants(map.keySet(), type.key());
        if (keys.contains(null) || new HashSet<>(keys).size() < keys.size()) {
            throw Errors.invalidArgument(
                    "the keys of a map must be distinct as " + type.key().sql() + ", and not null");
        }
        return List.of(keys, toConstants(map.values(), type.value()));
    }

    private static Object toConstant(Record record, NestedType.StructType type) {
        RecordClass access = RecordClass.of(record.getClass());
        List<@Nullable Object> fields = new ArrayList<>();
        for (Column field : type.fields()) {
            fields.add(toConstant(access.component(record, fields.size()), field.type()));
        }
        return fields;
    }

    private static Map<@Nullable Object, @Nullable Object> map(
            int size, IntFunction<@Nullable Object> keys, IntFunction<@Nullable Object> values) {
        Map<@Nullable Object, @Nullable Object> map = LinkedHashMap.newLinkedHashMap(size);
        for (int entry = 0; entry < size; entry++) {
            map.put(keys.apply(entry), values.apply(entry));
        }
        return Collections.unmodifiableMap(map);
    }
}
