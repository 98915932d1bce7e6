package dev.ingot.runtime.error;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Why a statement failed, in the user's terms. The engine stays usable afterwards.
public final class QueryException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final SqlState state;
    private final transient @Nullable Span span;
    private final @Nullable String hint;

    public QueryException(SqlState state, String message) {
        this(state, message, null, null, null);
    }

    public QueryException(SqlState state, String message, Throwable cause) {
        this(state, message, null, null, cause);
    }

    private QueryException(
            SqlState state, String message, @Nullable Span span, @Nullable String hint, @Nullable Throwable cause) {
        // A `try_` function may catch one for every row, and where a bad value was met tells nobody anything.
        super(message, cause, true, !state.isDataError());
        this.state = state;
        this.span = span;
        this.hint = hint;
    }

    public static QueryException unsupported(String feature) {
        return new QueryException(SqlState.UNSUPPORTED, feature + " is not supported");
    }

    /// This error, pointing at `place` unless it already points somewhere.
    public QueryException at(Span place) {
        return span == null ? new QueryException(state, reason(), place, hint, getCause()) : this;
    }

    public QueryException withHint(String suggestion) {
        return new QueryException(state, reason(), span, suggestion, getCause());
    }

    public SqlState state() {
        return state;
    }

    public String reason() {
        return String.valueOf(getMessage());
    }

    public Optional<Span> span() {
        return Optional.ofNullable(span);
    }

    public Optional<String> hint() {
        return Optional.ofNullable(hint);
    }
}
