package dev.ingot.jdbc;

import dev.ingot.PreparedQuery;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Array;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// The values of a prepared statement's parameters, as the Java API takes them.
final class Parameters {
    private static final Object UNSET = new Object();

    private final PreparedQuery query;
    private final @Nullable Object[] values;
    private @Nullable List<Optional<String>> types;

    Parameters(PreparedQuery query) {
        this.query = query;
        values = new Object[query.parameterCount()];
        clear();
    }

    void clear() {
        Arrays.fill(values, UNSET);
    }

    /// Sets a value that needs no conversion and that the caller cannot change.
    void set(int parameter, @Nullable Object value) throws SQLException {
        values[SqlExceptions.parameterIndex(parameter, values.length)] = value;
    }

    /// A `Timestamp` is both an instant and a reading of a clock. Where the statement has no zone for it, the reading
    /// is what `getTimestamp` will give back.
    void setTimestamp(int parameter, Timestamp time, @Nullable Calendar calendar) throws SQLException {
        String type = types().get(SqlExceptions.parameterIndex(parameter, values.length))
                .orElse("");
        if (type.equals("TIMESTAMP_NTZ") || type.equals("DATE")) {
            set(parameter, calendar == null ? time.toLocalDateTime() : Calendars.reading(time.toInstant(), calendar));
        } else {
            set(parameter, time.toInstant());
        }
    }

    void setObject(int parameter, @Nullable Object value) throws SQLException {
        if (value instanceof Timestamp time) {
            setTimestamp(parameter, time, null);
        } else {
            set(parameter, plain(value));
        }
    }

    /// The types that the statement expects, as they were when they were first needed.
    List<Optional<String>> types() throws SQLException {
        if (types == null) {
            types = SqlExceptions.guard(query::parameterTypes);
        }
        return types;
    }

    /// A copy of the values, which must all have been set.
    @SuppressWarnings("ReferenceEquality") // the mark is one object
    @Nullable
    Object[] snapshot() throws SQLException {
        for (int index = 0; index < values.length; index++) {
            if (values[index] == UNSET) {
                throw new SQLException("parameter " + (index + 1) + " has no value", "07001");
            }
        }
        return values.clone();
    }

    /// The values so far. The rest are NULL, or 1 where an INT is expected, since a LIMIT cannot be NULL.
    @Nullable
    Object[] withStandIns() throws SQLException {
        @Nullable Object[] filled = values.clone();
        for (int index = 0; index < filled.length; index++) {
            if (UNSET.equals(filled[index])) {
                filled[index] = types().get(index).equals(Optional.of("INT")) ? 1 : null;
            }
        }
        return filled;
    }

    /// The value as one of a type of [Types].
    static Object convert(Object value, int type, Conversions conversions) throws SQLException {
        return switch (type) {
            case Types.CHAR,
                    Types.VARCHAR,
                    Types.LONGVARCHAR,
                    Types.NCHAR,
                    Types.NVARCHAR,
                    Types.LONGNVARCHAR,
                    Types.CLOB -> conversions.convert(value, String.class);
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
                conversions.convert(value, byte[].class);
            case Types.BIT, Types.BOOLEAN -> conversions.convert(value, Boolean.class);
            case Types.TINYINT -> conversions.convert(value, Byte.class);
            case Types.SMALLINT -> conversions.convert(value, Short.class);
            case Types.INTEGER -> conversions.convert(value, Integer.class);
            case Types.BIGINT -> conversions.convert(value, Long.class);
            case Types.REAL -> conversions.convert(value, Float.class);
            case Types.FLOAT, Types.DOUBLE -> conversions.convert(value, Double.class);
            case Types.NUMERIC, Types.DECIMAL -> conversions.convert(value, BigDecimal.class);
            case Types.DATE -> conversions.convert(value, LocalDate.class);
            case Types.TIMESTAMP -> value instanceof String ? conversions.convert(value, LocalDateTime.class) : value;
            case Types.TIMESTAMP_WITH_TIMEZONE -> conversions.convert(value, OffsetDateTime.class);
            case Types.ARRAY, Types.STRUCT, Types.JAVA_OBJECT, Types.OTHER -> value;
            default -> throw SqlExceptions.unsupported("Ingot has no type for the JDBC type " + type);
        };
    }

    /// The value without JDBC's classes, and safe from later changes to its arrays and collections.
    private static @Nullable Object plain(@Nullable Object value) throws SQLException {
        return switch (value) {
            case null -> null;
            case String _, Long _, Integer _, Double _ -> value;
            case Date date -> date.toLocalDate();
            case Timestamp time -> time.toInstant();
            case BigInteger integer -> new BigDecimal(integer);
            case Character letter -> letter.toString();
            case byte[] bytes -> bytes.clone();
            case Array array -> plain(array.getArray());
            case Collection<?> elements -> plain(elements.toArray());
            case Map<?, ?> map -> Conversions.mapEntries(map, Parameters::plain, Parameters::plain);
            case Object array
            when array.getClass().isArray() -> {
                List<@Nullable Object> elements = new ArrayList<>();
                for (int index = 0; index < java.lang.reflect.Array.getLength(array); index++) {
                    elements.add(plain(java.lang.reflect.Array.get(array, index)));
                }
                yield elements;
            }
            default -> value;
        };
    }
}
