package dev.ingot.runtime.error;

/// A five-character SQLSTATE, with the meaning that Spark gives it. Codes that one package alone raises live there.
public record SqlState(String code) implements java.io.Serializable {
    public static final SqlState UNSUPPORTED = new SqlState("0A000");
    public static final SqlState MORE_THAN_ONE_ROW = new SqlState("21000");
    public static final SqlState OUT_OF_RANGE = new SqlState("22003");
    public static final SqlState INVALID_INTERVAL = new SqlState("22006");
    public static final SqlState DIVISION_BY_ZERO = new SqlState("22012");
    public static final SqlState INTERVAL_OVERFLOW = new SqlState("22015");
    public static final SqlState INVALID_CAST = new SqlState("22018");
    public static final SqlState INVALID_ARGUMENT = new SqlState("22023");
    public static final SqlState SYNTAX_ERROR = new SqlState("42601");
    public static final SqlState INVALID_LITERAL = new SqlState("42604");
    public static final SqlState WRONG_ARGUMENT_COUNT = new SqlState("42605");
    public static final SqlState UNKNOWN_COLUMN = new SqlState("42703");
    public static final SqlState AMBIGUOUS_NAME = new SqlState("42704");
    public static final SqlState DUPLICATE_COLUMN = new SqlState("42711");
    public static final SqlState UNKNOWN_FUNCTION = new SqlState("42883");
    public static final SqlState FILE_NOT_FOUND = new SqlState("42K03");
    public static final SqlState TYPE_MISMATCH = new SqlState("42K09");
    public static final SqlState UNKNOWN_TABLE = new SqlState("42P01");
    public static final SqlState DISK_FULL = new SqlState("53100");
    public static final SqlState OUT_OF_MEMORY = new SqlState("53200");
    public static final SqlState LIMIT_EXCEEDED = new SqlState("54000");
    public static final SqlState TOO_COMPLEX = new SqlState("54001");
    public static final SqlState CANCELLED = new SqlState("HY008");
    public static final SqlState TIMED_OUT = new SqlState("HYT00");
    public static final SqlState UNREADABLE_FILE = new SqlState("KD001");
    public static final SqlState ENGINE_BUG = new SqlState("XX000");

    /// Whether a value was at fault, and not the statement or the engine's resources.
    public boolean isDataError() {
        return code.startsWith("22");
    }

    /// Whether the query ran out of memory or disk, was stopped, or met a bug: what no `try_` function may hide.
    public boolean endsTheQuery() {
        return code.startsWith("53") || equals(CANCELLED) || equals(TIMED_OUT) || equals(ENGINE_BUG);
    }
}
