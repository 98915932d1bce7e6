package dev.ingot.formats.text;

import dev.ingot.formats.file.FileErrors;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;

/// Something wrong at a place in a [Window]. It has no stack trace, because a wrong guess at a record's start raises
/// it.
public final class Malformed extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int position;
    private final SqlState state;
    private final String hint;

    public Malformed(int position, String reason) {
        this(position, reason, "");
    }

    public Malformed(int position, String reason, String hint) {
        this(position, SqlState.UNREADABLE_FILE, reason, hint);
    }

    /// A value that does not fit its column.
    public Malformed(int position, String column, QueryException cause) {
        this(position, cause.state(), "in column \"" + column + "\", " + cause.reason(), "");
    }

    private Malformed(int position, SqlState state, String reason, String hint) {
        super(reason, null, false, false);
        this.position = position;
        this.state = state;
        this.hint = hint;
    }

    public int position() {
        return position;
    }

    QueryException at(String place) {
        QueryException error = new QueryException(state, String.valueOf(getMessage()));
        return FileErrors.at(place, hint.isEmpty() ? error : error.withHint(hint));
    }
}
