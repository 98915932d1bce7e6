package dev.ingot.spark.plan;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import org.apache.spark.SparkThrowable;
import org.apache.spark.TaskContext;

/// Ingot's errors as Spark raises its own: with a condition and a SQLSTATE, and of the Java class that callers catch.
/// The words stay Ingot's.
final class SparkErrors {
    private SparkErrors() {}

    /// @throws org.apache.spark.TaskKilledException if a kill is what stopped the query
    static RuntimeException of(QueryException error, TaskContext task) {
        task.killTaskIfInterrupted();
        SqlState state = error.state();
        if (state.equals(SqlState.DIVISION_BY_ZERO)) {
            return new Arithmetic("DIVIDE_BY_ZERO", error);
        }
        if (state.equals(SqlState.OUT_OF_RANGE)) {
            return new Arithmetic("ARITHMETIC_OVERFLOW", error);
        }
        if (state.equals(SqlState.INVALID_CAST)) {
            return new Malformed("CAST_INVALID_INPUT", error);
        }
        if (state.equals(SqlState.MORE_THAN_ONE_ROW)) {
            return new Other("SCALAR_SUBQUERY_TOO_MANY_ROWS", error);
        }
        return state.isDataError() ? new Other("INGOT_DATA_ERROR", error) : error;
    }

    private interface Raised extends SparkThrowable {
        String getMessage();

        Throwable getCause();

        static String message(String condition, QueryException error) {
            return "[%s] %s. SQLSTATE: %s"
                    .formatted(condition, error.reason(), error.state().code());
        }

        @Override
        default String getCondition() {
            return getMessage().substring(1, getMessage().indexOf(']'));
        }

        @Override
        default String getSqlState() {
            return ((QueryException) getCause()).state().code();
        }
    }

    private static final class Arithmetic extends ArithmeticException implements Raised {
        private static final long serialVersionUID = 1;

        Arithmetic(String condition, QueryException error) {
            super(Raised.message(condition, error));
            initCause(error);
        }
    }

    private static final class Malformed extends NumberFormatException implements Raised {
        private static final long serialVersionUID = 1;

        Malformed(String condition, QueryException error) {
            super(Raised.message(condition, error));
            initCause(error);
        }
    }

    private static final class Other extends RuntimeException implements Raised {
        private static final long serialVersionUID = 1;

        Other(String condition, QueryException error) {
            super(Raised.message(condition, error), error);
        }
    }
}
