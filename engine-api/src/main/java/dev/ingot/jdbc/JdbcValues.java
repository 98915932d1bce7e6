package dev.ingot.jdbc;

import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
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
        if (value == null) {
            return null;
        }
        return switch (type) {
            case Primitive.DATE -> Date.valueOf((LocalDate) value);
            case Primitive.TIMESTAMP -> Timestamp.from((Instant) value);
            case Primitive.TIMESTAMP_NTZ -> Timestamp.valueOf((LocalDateTime) value);
            case NestedType.ArrayType(DataType element) ->
                JdbcArray.of(element.sql(), parts((List<?>) value, _ -> element));
            case NestedType.MapType(DataType key, DataType item) ->
                Conversions.mapEntries((Map<?, ?>) value, each -> of(each, key), each -> of(each, item));
            case NestedType.StructType(List<Column> fields) -> {
                Map<?, ?> byName = (Map<?, ?>) value;
                if (byName.size() < fields.size()) {
                    throw SqlExceptions.unsupported("reading a struct whose fields share a name is not supported");
                }
                yield new JdbcStruct(
                        type.sql(),
                        parts(byName.values(), field -> fields.get(field).type()));
            }
            default -> value;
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
