package dev.ingot.jdbc;

import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// Gives the Java API's values the classes that JDBC prescribes for `getObject`, at every depth.
final class JdbcValues {
    private JdbcValues() {}

    static @Nullable Object of(@Nullable Object value, DataType type) throws SQLException {
        return switch (value) {
            case null -> null;
            case LocalDate date -> Date.valueOf(date);
            case Instant instant -> Timestamp.from(instant);
            case LocalDateTime dateTime -> Timestamp.valueOf(dateTime);
            default -> type instanceof NestedType nested ? ofNested(value, nested) : value;
        };
    }

    private static Object ofNested(Object value, NestedType type) throws SQLException {
        return switch (type) {
            case NestedType.ArrayType(DataType element) ->
                JdbcArray.of(element.sql(), parts((List<?>) value, _ -> element));
            case NestedType.MapType(DataType key, DataType item) ->
                Conversions.mapEntries((Map<?, ?>) value, each -> of(each, key), each -> of(each, item));
            case NestedType.StructType struct ->
                new JdbcStruct(type.sql(), parts(((Map<?, ?>) value).values(), struct::part));
        };
    }

    private static List<@Nullable Object> parts(Collection<?> values, IntFunction<DataType> types) throws SQLException {
        List<@Nullable Object> parts = new ArrayList<>(values.size());
        for (Object value : values) {
            parts.add(of(value, types.apply(parts.size())));
        }
        return parts;
    }
}
