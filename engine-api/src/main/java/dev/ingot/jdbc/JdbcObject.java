package dev.ingot.jdbc;

import java.sql.SQLException;
import java.sql.Wrapper;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// What all the driver's objects have in common.
abstract class JdbcObject implements Wrapper {
    /// Answers for a method of JDBC that the class does not implement.
    Object absent(String method) throws SQLException {
        throw SqlExceptions.unsupported(method + " is not supported");
    }

    /// What `unwrap` can give besides this object.
    List<Object> wrapped() {
        return List.of();
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return find(type).isPresent();
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        return find(type).orElseThrow(() -> SqlExceptions.invalidArgument("this object wraps no " + type.getName()));
    }

    private <T> Optional<T> find(Class<T> type) {
        return Stream.concat(Stream.of(this), wrapped().stream())
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst();
    }
}
