package dev.ingot.jdbc;

import dev.ingot.IngotException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;

/// The driver's errors, each in the subclass that JDBC assigns to its SQLSTATE.
final class SqlExceptions {
    private SqlExceptions() {}

    static SQLException of(IngotException failure) {
        String state = failure.sqlState();
        return switch (state.substring(0, 2)) {
            case "0A" -> new SQLFeatureNotSupportedException(failure.getMessage(), state, failure);
            case "22" -> new SQLDataException(failure.getMessage(), state, failure);
            case "42" -> new SQLSyntaxErrorException(failure.getMessage(), state, failure);
            default -> new SQLException(failure.getMessage(), state, failure);
        };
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
        return new SQLTimeoutException("the query took more than " + seconds + " s", "HYT00", cancellation);
    }

    static SQLException noSuchColumn(Object column) {
        return new SQLException("the result has no column " + column, "07009");
    }

    static SQLException invalidArgument(String message) {
        return new SQLException(message, "HY024");
    }
}
