package dev.ingot.jdbc;

import dev.ingot.engine.RecordMapper;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.host.JavaTypes;
import dev.ingot.runtime.type.DecimalType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.sql.Date;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/// Gives a value the Java class that is asked for. A fraction is cut off; a number that does not fit is an error.
///
/// @param zone the session's, in which `java.time` values gain or lose a zone, as in a cast. The `java.sql` classes
///     show their fields in the JVM's zone, as JDBC prescribes.
record Conversions(ZoneId zone) {
    interface Mapping {
        @Nullable
        Object apply(@Nullable Object value) throws SQLException;
    }

    <T> T convert(Object value, Class<T> type) throws SQLException {
        if (type.isInstance(value)) {
            return type.cast(value);
        }
        try {
            Object converted = tryConvert(value, type);
            if (converted == null) {
                throw new SQLDataException(
                        "cannot read a " + value.getClass().getSimpleName() + " as " + type.getSimpleName(), "07006");
            }
            return type.cast(converted);
        } catch (ArithmeticException failure) {
            throw new SQLDataException(value + " does not fit in " + type.getSimpleName(), "22003", failure);
        } catch (IllegalArgumentException | DateTimeException failure) {
            throw new SQLDataException("cannot read \"" + value + "\" as " + type.getSimpleName(), "22018", failure);
        } catch (QueryException failure) {
            throw new SQLDataException(failure.reason(), failure.state().code(), failure);
        }
    }

    /// The value rounded to `scale` digits after the point.
    BigDecimal decimal(Object value, int scale) throws SQLException {
        if (scale < 0 || scale > DecimalType.MAX_PRECISION) {
            throw SqlExceptions.invalidArgument("a decimal cannot have a scale of " + scale);
        }
        try {
            return rescaled(convert(value, BigDecimal.class), scale, RoundingMode.HALF_UP);
        } catch (ArithmeticException failure) {
            throw new SQLDataException(value + " does not fit in a decimal", "22003", failure);
        }
    }

    static String text(Object value) {
        return switch (value) {
            case BigDecimal decimal
            when Math.abs(decimal.scale()) <= DecimalType.MAX_PRECISION -> decimal.toPlainString();
            case byte[] bytes -> new String(bytes, StandardCharsets.UTF_8);
            default -> value.toString();
        };
    }

    static Map<@Nullable Object, @Nullable Object> mapEntries(Map<?, ?> map, Mapping keys, Mapping values)
            throws SQLException {
        Map<@Nullable Object, @Nullable Object> mapped = LinkedHashMap.newLinkedHashMap(map.size());
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            mapped.put(keys.apply(entry.getKey()), values.apply(entry.getValue()));
        }
        return mapped;
    }

    private @Nullable Object tryConvert(Object value, Class<?> type) throws SQLException {
        if (type == String.class) {
            return text(value);
        }
        return switch (value) {
            case Number number -> fromNumber(number, type);
            case Boolean truth -> fromNumber(truth ? 1 : 0, type);
            case String text -> fromText(text, type);
            case LocalDate date -> fromDateTime(date.atStartOfDay(), type);
            case LocalDateTime dateTime -> fromDateTime(dateTime, type);
            case Instant instant -> fromInstant(instant, type);
            case OffsetDateTime time -> fromInstant(time.toInstant(), type);
            case ZonedDateTime time -> fromInstant(time.toInstant(), type);
            case Date date -> tryConvert(date.toLocalDate(), type);
            case Timestamp time -> new Conversions(ZoneId.systemDefault()).fromInstant(time.toInstant(), type);
            case List<?> elements when type.isArray() -> toArray(elements, type.getComponentType());
            case Map<?, ?> fields when type.isRecord() -> toRecord(fields, type.asSubclass(Record.class));
            default -> null;
        };
    }

    private Object toArray(List<?> elements, Class<?> type) throws SQLException {
        Object array = java.lang.reflect.Array.newInstance(type, elements.size());
        int index = 0;
        for (Object element : elements) {
            // NULL into an array of primitives is an IllegalArgumentException.
            java.lang.reflect.Array.set(
                    array, index++, element == null ? null : convert(element, JavaTypes.boxed(type)));
        }
        return array;
    }

    private static Object toRecord(Map<?, ?> fields, Class<? extends Record> type) {
        List<?> values = new ArrayList<>(fields.values());
        return new RecordMapper<>(
                        type, fields.keySet().stream().map(String::valueOf).toList())
                .map(values::get);
    }

    private static @Nullable Object fromNumber(Number number, Class<?> type) {
        return switch (type.getName()) {
            case "java.lang.Double" -> number.doubleValue();
            case "java.lang.Float" -> number.floatValue();
            case "java.lang.Boolean" -> number.doubleValue() != 0;
            case "java.math.BigDecimal" -> exact(number);
            case "java.math.BigInteger" -> whole(number).toBigInteger();
            case "java.lang.Long" -> whole(number).longValueExact();
            case "java.lang.Integer" -> whole(number).intValueExact();
            case "java.lang.Short" -> whole(number).shortValueExact();
            case "java.lang.Byte" -> whole(number).byteValueExact();
            default -> null;
        };
    }

    private static BigDecimal exact(Number number) {
        return switch (number) {
            case BigDecimal decimal -> decimal;
            case Long _, Integer _, Short _, Byte _ -> BigDecimal.valueOf(number.longValue());
            default -> new BigDecimal(number.toString());
        };
    }

    private static BigDecimal whole(Number number) {
        return rescaled(exact(number), 0, RoundingMode.DOWN);
    }

    /// Sizes are judged first, since rescaling 1E+1000000000 or its inverse would take all memory.
    private static BigDecimal rescaled(BigDecimal number, int scale, RoundingMode rounding) {
        long wholeDigits = (long) number.precision() - number.scale();
        if (number.signum() == 0 || wholeDigits < -scale) {
            return BigDecimal.valueOf(0, scale);
        }
        if (wholeDigits > Double.MAX_EXPONENT) {
            throw new ArithmeticException("too many digits");
        }
        return number.setScale(scale, rounding);
    }

    private @Nullable Object fromText(String text, Class<?> type) {
        if (type == byte[].class) {
            return text.getBytes(StandardCharsets.UTF_8);
        }
        if (type == UUID.class) {
            return UUID.fromString(text);
        }
        if (type.isEnum()) {
            return Arrays.stream(type.getEnumConstants())
                    .filter(constant -> ((Enum<?>) constant).name().equals(text))
                    .findFirst()
                    .orElseThrow(IllegalArgumentException::new);
        }
        String trimmed = text.strip();
        if (type == Boolean.class && (trimmed.equalsIgnoreCase("true") || trimmed.equalsIgnoreCase("false"))) {
            return Boolean.valueOf(trimmed);
        }
        if (type == Boolean.class || Number.class.isAssignableFrom(type)) {
            return fromNumber(new BigDecimal(trimmed), type);
        }
        if (type == Time.class || type == LocalTime.class) {
            return fromDateTime(LocalTime.parse(trimmed).atDate(LocalDate.EPOCH), type);
        }
        return fromDateTime(
                trimmed.contains(":")
                        ? LocalDateTime.parse(trimmed.replace(' ', 'T'))
                        : LocalDate.parse(trimmed).atStartOfDay(),
                type);
    }

    private @Nullable Object fromInstant(Instant instant, Class<?> type) {
        return switch (type.getName()) {
            case "java.time.Instant" -> instant;
            case "java.time.OffsetDateTime" -> instant.atZone(zone).toOffsetDateTime();
            case "java.time.ZonedDateTime" -> instant.atZone(zone);
            case "java.sql.Timestamp", "java.util.Date" -> Timestamp.from(instant);
            case "java.sql.Date", "java.sql.Time" ->
                fromDateTime(LocalDateTime.ofInstant(instant, ZoneId.systemDefault()), type);
            default -> fromDateTime(LocalDateTime.ofInstant(instant, zone), type);
        };
    }

    private @Nullable Object fromDateTime(LocalDateTime dateTime, Class<?> type) {
        return switch (type.getName()) {
            case "java.sql.Date" -> Date.valueOf(dateTime.toLocalDate());
            case "java.sql.Time" -> Time.valueOf(dateTime.toLocalTime());
            case "java.sql.Timestamp", "java.util.Date" -> Timestamp.valueOf(dateTime);
            case "java.time.LocalDate" -> dateTime.toLocalDate();
            case "java.time.LocalTime" -> dateTime.toLocalTime();
            case "java.time.LocalDateTime" -> dateTime;
            case "java.time.Instant", "java.time.OffsetDateTime", "java.time.ZonedDateTime" ->
                fromInstant(dateTime.atZone(zone).toInstant(), type);
            default -> null;
        };
    }
}
