package dev.ingot.runtime.function;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.type.DataType;
import java.util.List;

/// The errors that functions raise. Building them here keeps the functions small enough to inline.
public final class Errors {
    private static final SqlState DATETIME_OVERFLOW = new SqlState("22008");

    private static final int LONGEST_QUOTE = 100;

    private Errors() {}

    public static QueryException overflow(long left, String operator, long right, DataType type) {
        return outOfRange(left + " " + operator + " " + right, type);
    }

    public static QueryException overflow(String function, long operand, DataType type) {
        return outOfRange(function + "(" + operand + ")", type);
    }

    public static QueryException outOfRange(Object value, DataType type) {
        return new QueryException(SqlState.OUT_OF_RANGE, value + " is out of range for " + type.sql());
    }

    public static QueryException datetimeOverflow() {
        return new QueryException(DATETIME_OVERFLOW, "the date or timestamp is out of range");
    }

    public static QueryException intervalOverflow() {
        return new QueryException(SqlState.INTERVAL_OVERFLOW, "the interval is out of range");
    }

    public static QueryException divisionByZero() {
        return new QueryException(SqlState.DIVISION_BY_ZERO, "division by zero")
                .withHint("try_divide and try_mod give NULL instead");
    }

    public static QueryException invalidCast(String text, DataType type) {
        return new QueryException(SqlState.INVALID_CAST, quote(text) + " is not a valid " + type.sql())
                .withHint("try_cast gives NULL instead");
    }

    public static QueryException invalidArgument(String message) {
        return new QueryException(SqlState.INVALID_ARGUMENT, message);
    }

    public static QueryException mismatch(String function, List<DataType> types) {
        List<String> names = types.stream().map(DataType::sql).toList();
        return new QueryException(
                SqlState.TYPE_MISMATCH, "\"" + function + "\" cannot be applied to (" + String.join(", ", names) + ")");
    }

    public static String quote(String text) {
        return "'" + (text.length() <= LONGEST_QUOTE ? text : text.substring(0, LONGEST_QUOTE) + "...") + "'";
    }
}
