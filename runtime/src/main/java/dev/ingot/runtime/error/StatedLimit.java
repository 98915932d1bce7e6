package dev.ingot.runtime.error;

import java.util.Locale;

/// How large a statement may be. Each is far above real use, and bounds the time, heap or stack that planning takes.
public enum StatedLimit {
    CHARACTERS(64 << 20, "54000", "the statement has more than %,d characters"),
    TOKENS(1_000_000, "54000", "the statement has more than %,d words, values and symbols"),
    BRACKETS(1_000, "54001", "brackets are nested more than %,d deep"),
    LEVELS(5_000, "54001", "the statement is nested more than %,d levels deep"),
    NODES(2_000_000, "54001", "the statement has more than %,d operators, values and columns of tables"),
    EXPANSION(200_000, "54001", "views, or functions that repeat an operand, add more than %,d parts to the statement"),
    JOINS(1_000, "54001", "the statement has more than %,d joins and subqueries used as values"),
    COLUMNS(10_000, "54011", "a table, join or select list has more than %,d columns"),
    TYPE_LEVELS(100, "54001", "a type is nested more than %,d levels deep"),
    TYPE_PARTS(100_000, "54001", "a type has more than %,d parts");

    private final int most;
    private final String state;
    private final String message;

    StatedLimit(int most, String state, String message) {
        this.most = most;
        this.state = state;
        this.message = message;
    }

    public int most() {
        return most;
    }

    public void check(long count) {
        if (count > most) {
            throw exceeded();
        }
    }

    public QueryException exceeded() {
        return new QueryException(new SqlState(state), String.format(Locale.ROOT, message, most));
    }
}
