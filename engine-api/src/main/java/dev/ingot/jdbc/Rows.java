package dev.ingot.jdbc;

import dev.ingot.ResultColumn;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What a result set reads: batches of the Java API's values. Both indexes count from 0.
interface Rows {
    List<ResultColumn> columns();

    /// Moves to the next batch and gives its number of rows, which is 0 after the last.
    int nextBatch() throws SQLException;

    @Nullable
    Object value(int column, int row) throws SQLException;

    /// A value that is not NULL, as text.
    String text(int column, int row) throws SQLException;

    /// A value that is not NULL, as `getObject` gives it.
    Object toJdbc(int column, Object value) throws SQLException;

    /// A column of the current batch, if it is of a type that has a quicker way to be read.
    default @Nullable CopiedColumn copy(int column) throws SQLException {
        return null;
    }

    /// What the result set unwraps to.
    default List<Object> wrapped() {
        return List.of();
    }

    default void close() {}
}
