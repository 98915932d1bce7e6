package dev.ingot.jdbc;

import dev.ingot.IngotException;
import java.util.List;

/// The working part of a JDBC interface `T`: its public methods have the signatures of those of `T`.
abstract class JdbcObject<T> {
    private final T facade;

    JdbcObject(Class<T> type) {
        facade = Facade.of(type, this);
    }

    /// This object as its JDBC interface.
    final T facade() {
        return facade;
    }

    /// Whether the facade still lets calls through.
    boolean isOpen() {
        return true;
    }

    /// What `unwrap` can give besides the facade.
    List<Object> wrapped() {
        return List.of();
    }

    /// The exception that a caller gets for the engine's.
    java.sql.SQLException translate(IngotException failure) {
        return SqlExceptions.of(failure);
    }
}
