package dev.ingot.jdbc;

import dev.ingot.IngotException;
import dev.ingot.runtime.error.SqlState;
import java.io.IOException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.util.Map;
import java.util.function.Supplier;

/// The driver's errors, each in the subclass that JDBC assigns to its SQLSTATE.
final class SqlExceptions {
    private SqlExceptions() {}

    static SQLException of(IngotException failure) {
        String state = failure.sqlState();
        return switch (state.substring(0, 2)) {
            case "0A" -> new SQLFeatureNotSupportedException(failure.getMessage(), state, failure);
            case "22" -> new SQLDataException(failure.getMessage(), state, failure);
            case "42" -> new SQLSyntaxErrorException(failure.getMessage(), state, failure);
            case String _
            when state.equals(SqlState.TIMED_OUT.code()) ->
                new SQLTimeoutException(failure.getMessage(), state, failure);
            default -> new SQLException(failure.getMessage(), state, failure);
        };
    }

    /// Does work in the Java API, and translates what it throws.
    static <T> T guard(Supplier<T> work) throws SQLException {
        try {
            return work.get();
        } catch (IngotException failure) {
            throw of(failure);
        }
    }

    static SQLException unsupported(String message) {
        return new SQLFeatureNotSupportedException(message, "0A000");
    }

    static SQLException noTransactions() {
        return unsupported("Ingot has no transactions: each statement takes effect at once, in memory");
    }

    static SQLException closed(Class<?> type) {
        return new SQLException(
                "the " + type.getSimpleName() + " is closed", type == java.sql.Connection.class ? "08003" : "HY010");
    }

    static SQLException timedOut(int seconds, IngotException cancellation) {
        return new SQLTimeoutException(
                "the query took more than " + seconds + " s", SqlState.TIMED_OUT.code(), cancellation);
    }

    static SQLException noSuchColumn(Object column) {
        return new SQLException("the result has no column " + column, "07009");
    }

    static SQLException invalidArgument(String message) {
        return new SQLException(message, "HY024");
    }

    static SQLException forwardOnly() {
        return unsupported("results can only be read, and only forwards");
    }

    static SQLException givesRows() {
        return new SQLException("the statement gives rows: use execute or executeQuery", "07003");
    }

    static SQLException unreadable(int parameter, IOException failure) {
        return new SQLException("cannot read parameter " + parameter + ": " + failure, "58030", failure);
    }

    static void notNegative(long value) throws SQLException {
        if (value < 0) {
            throw invalidArgument(value + " is negative");
        }
    }

    static void noTypeMap(Map<String, Class<?>> types) throws SQLException {
        if (!types.isEmpty()) {
            throw unsupported("type maps are not supported");
        }
    }

    /// The index from 0 of a parameter that is counted from 1.
    static int parameterIndex(int parameter, int count) throws SQLException {
        if (parameter < 1 || parameter > count) {
            throw new SQLException("there is no parameter " + parameter + ": the statement has " + count, "07009");
        }
        return parameter - 1;
    }
}
