package dev.ingot.jdbc;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.sql.Date;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/// Gives a cell the Java type that a getter asks for. A fraction is cut off; a number that does not fit is an error.
/// The `java.sql` types show their fields in the JVM's time zone, as JDBC prescribes.
final class Conversions {
    private Conversions() {}

    static Object convert(Object value, Class<?> type) throws SQLException {
        if (type.isInstance(value)) {
            return value;
        }
        try {
            Object converted = tryConvert(value, type);
            if (converted == null) {
                throw new SQLDataException(
                        "cannot read a " + value.getClass().getSimpleName() + " as " + type.getSimpleName(), "07006");
            }
            return converted;
        } catch (ArithmeticException failure) {
            throw new SQLDataException(value + " does not fit in " + type.getSimpleName(), "22003", failure);
        } catch (NumberFormatException | DateTimeException failure) {
            throw new SQLDataException("cannot read \"" + value + "\" as " + type.getSimpleName(), "22018", failure);
        }
    }

    private static @Nullable Object tryConvert(Object value, Class<?> type) {
        return switch (value) {
            case Number number -> fromNumber(number, type);
            case Boolean truth -> fromNumber(truth ? 1 : 0, type);
            case String text -> fromText(text, type);
            case LocalDate date -> fromDateTime(date.atStartOfDay(), type);
            case LocalDateTime dateTime -> fromDateTime(dateTime, type);
            case Instant instant when type == Timestamp.class -> Timestamp.from(instant);
            case Instant instant when type == OffsetDateTime.class -> instant.atOffset(ZoneOffset.UTC);
            case Instant instant -> fromDateTime(Timestamp.from(instant).toLocalDateTime(), type);
            default -> null;
        };
    }

    private static @Nullable Object fromNumber(Number number, Class<?> type) {
        return switch (type.getName()) {
            case "java.lang.Double" -> number.doubleValue();
            case "java.lang.Float" -> number.floatValue();
            case "java.lang.Boolean" -> number.doubleValue() != 0;
            case "java.math.BigDecimal" -> exact(number);
            case "java.math.BigInteger" -> exact(number).toBigInteger();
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
            case Double _, Float _ -> new BigDecimal(number.toString());
            default -> BigDecimal.valueOf(number.longValue());
        };
    }

    private static BigDecimal whole(Number number) {
        return exact(number).setScale(0, RoundingMode.DOWN);
    }

    private static @Nullable Object fromText(String text, Class<?> type) {
        if (type == byte[].class) {
            return text.getBytes(StandardCharsets.UTF_8);
        }
        if (type == Date.class || type == LocalDate.class) {
            return fromDateTime(LocalDate.parse(text.strip()).atStartOfDay(), type);
        }
        if (type == Boolean.class && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))) {
            return Boolean.valueOf(text);
        }
        return type == Boolean.class || Number.class.isAssignableFrom(type)
                ? fromNumber(new BigDecimal(text.strip()), type)
                : null;
    }

    private static @Nullable Object fromDateTime(LocalDateTime dateTime, Class<?> type) {
        return switch (type.getName()) {
            case "java.sql.Date" -> Date.valueOf(dateTime.toLocalDate());
            case "java.sql.Timestamp" -> Timestamp.valueOf(dateTime);
            case "java.time.LocalDate" -> dateTime.toLocalDate();
            case "java.time.LocalDateTime" -> dateTime;
            default -> null;
        };
    }
}
