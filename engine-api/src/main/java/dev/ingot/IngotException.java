package dev.ingot;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.host.HostErrors;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.apache.arrow.memory.OutOfMemoryException;
import org.jspecify.annotations.Nullable;

/// Why a statement failed. The message is a whole report, for people:
///
/// ```text
/// ERROR 42703: column "amuont" does not exist (line 1, column 20)
///   SELECT region, sum(amuont) FROM sales GROUP BY region
///                      ^^^^^^
/// Hint: did you mean "sales.amount"?
/// ```
public final class IngotException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String sqlState;
    private final String reason;
    private final int line;
    private final int column;
    private final @Nullable String hint;

    private IngotException(QueryException failure, SqlText.@Nullable Place place) {
        super(report(failure, place), failure.state().equals(HostErrors.CODE_FAILED) ? failure.getCause() : failure);
        sqlState = failure.state().code();
        reason = failure.reason();
        line = place == null ? 0 : place.line();
        column = place == null ? 0 : place.column();
        hint = failure.hint().orElse(null);
    }

    /// The five-character code that Spark gives the error; `0A000` for what Ingot does not support, and `XX000` for a
    /// bug in Ingot.
    public String sqlState() {
        return sqlState;
    }

    /// What went wrong, without the code, the place or the hint.
    public String reason() {
        return reason;
    }

    /// The line of the SQL text at fault, from 1.
    public OptionalInt line() {
        return line == 0 ? OptionalInt.empty() : OptionalInt.of(line);
    }

    /// The place in that line, in code points from 1.
    public OptionalInt column() {
        return column == 0 ? OptionalInt.empty() : OptionalInt.of(column);
    }

    /// The likely fix.
    public Optional<String> hint() {
        return Optional.ofNullable(hint);
    }

    static <T> T guard(Supplier<T> work) {
        return guard(SqlText.of(""), work);
    }

    static void guardAction(Runnable action) {
        guard(() -> {
            action.run();
            return true;
        });
    }

    /// Does work inside the engine, and turns whatever it throws into this exception.
    static <T> T guard(SqlText text, Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException | VirtualMachineError | LinkageError | AssertionError thrown) {
            QueryException failure = classify(thrown);
            throw new IngotException(
                    failure,
                    failure.span()
                            .filter(_ -> !text.script().isEmpty())
                            .map(text::locate)
                            .orElse(null));
        }
    }

    private static QueryException classify(Throwable thrown) {
        return switch (thrown) {
            case QueryException failure -> failure;
            case StackOverflowError _ ->
                new QueryException(SqlState.TOO_COMPLEX, "the statement is nested too deeply", thrown);
            case OutOfMemoryError _, OutOfMemoryException _ ->
                new QueryException(SqlState.OUT_OF_MEMORY, "out of memory: " + thrown.getMessage(), thrown);
            default -> new QueryException(SqlState.ENGINE_BUG, "internal error: " + thrown, thrown);
        };
    }

    private static String report(QueryException failure, SqlText.@Nullable Place place) {
        StringBuilder report = new StringBuilder("ERROR " + failure.state().code() + ": " + failure.reason());
        if (place != null) {
            report.append(" (line " + place.line() + ", column " + place.column() + ")");
            place.excerpt().lines().forEach(line -> report.append("\n  ").append(line));
        }
        failure.hint().ifPresent(hint -> report.append("\nHint: ").append(hint));
        return report.toString();
    }
}
