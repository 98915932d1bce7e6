package dev.ingot.fuzz;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// What an engine made of a query, in a form that is the same for both.
sealed interface Answer {
    record Rows(List<String> lines) implements Answer {
        @Override
        public String toString() {
            return lines.size() + " rows " + lines.stream().limit(12).toList();
        }
    }

    record Failure(String sqlState, String message) implements Answer {
        @Override
        public String toString() {
            return "error " + sqlState + ": " + message;
        }
    }

    /// Whether it is rows, or an error that the data caused.
    default boolean isResult() {
        return !(this instanceof Failure(String state, var _)) || state.startsWith("21") || state.startsWith("22");
    }

    default boolean agreesWith(Answer other, boolean ordered) {
        if (this instanceof Rows(List<String> mine) && other instanceof Rows(List<String> theirs)) {
            return mine.equals(theirs) || (!ordered && sorted(mine).equals(sorted(theirs)));
        }
        return this instanceof Failure(String mine, var _)
                && other instanceof Failure(String theirs, var _)
                && mine.equals(theirs);
    }

    /// Without the rows that another answer has too, unless nothing but their order differs.
    default Answer beyond(Answer other) {
        if (this instanceof Rows(List<String> mine)
                && other instanceof Rows(List<String> theirs)
                && !agreesWith(other, false)) {
            List<String> surplus = new ArrayList<>(mine);
            theirs.forEach(surplus::remove);
            return new Rows(surplus);
        }
        return this;
    }

    /// Numbers go by their value, whatever their type.
    static String text(@Nullable Object value) {
        return switch (value) {
            case null -> "NULL";
            case String text -> "'" + text + "'";
            case BigDecimal number -> number.stripTrailingZeros().toPlainString();
            case Double number -> Double.toString(number + 0.0);
            case Float number -> text(number.doubleValue());
            case Map<?, ?> fields -> text(fields.values());
            case Collection<?> parts -> parts.stream().map(Answer::text).collect(Collectors.joining(", ", "(", ")"));
            default -> value.toString();
        };
    }

    private static List<String> sorted(List<String> lines) {
        return lines.stream().sorted().toList();
    }
}
