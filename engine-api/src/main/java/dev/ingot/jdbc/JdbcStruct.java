package dev.ingot.jdbc;

import java.sql.SQLException;
import java.sql.Struct;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// A struct's fields, on the heap.
public record JdbcStruct(String typeName, List<@Nullable Object> fields) implements Struct {
    @Override
    public String getSQLTypeName() {
        return typeName;
    }

    @Override
    public @Nullable Object[] getAttributes() {
        return fields.toArray();
    }

    @Override
    public @Nullable Object[] getAttributes(Map<String, Class<?>> types) throws SQLException {
        SqlExceptions.noTypeMap(types);
        return getAttributes();
    }

    @Override
    public String toString() {
        return fields.stream().map(String::valueOf).collect(Collectors.joining(", ", "{", "}"));
    }
}
