package dev.ingot.planner.analyzer;

import dev.ingot.planner.analyzer.Scope.Field;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.Spelling;
import dev.ingot.planner.unresolved.UnresolvedColumn;
import dev.ingot.planner.unresolved.UnresolvedStar;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.Span;
import dev.ingot.runtime.error.SqlState;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/// Spark's SQLSTATEs for mistakes that analysis finds, and the messages that several rules give.
final class AnalysisErrors {
    static final SqlState COLUMN_LIST_MISMATCH = new SqlState("21S01");
    static final SqlState INVALID_USE = new SqlState("42000");
    static final SqlState DUPLICATE_CTE = new SqlState("42602");
    static final SqlState NESTED_AGGREGATE = new SqlState("42607");

    static final SqlState ALIAS_COUNT_MISMATCH = new SqlState("42802");
    static final SqlState NOT_GROUPED = new SqlState("42803");
    static final SqlState POSITION_OUT_OF_RANGE = new SqlState("42805");
    static final SqlState SUBQUERY_NOT_SCALAR = new SqlState("42823");
    static final SqlState INCOMPATIBLE_COLUMNS = new SqlState("42825");
    static final SqlState COLUMN_COUNT_MISMATCH = new SqlState("42826");
    static final SqlState MISPLACED_AGGREGATE = new SqlState("42903");
    static final SqlState INVALID_EXPRESSION = new SqlState("42K0E");
    static final SqlState RECURSIVE_VIEW = new SqlState("42K0H");
    static final SqlState VIEW_SCHEMA_CHANGED = new SqlState("51024");
    static final SqlState VIEWS_TOO_DEEP = new SqlState("54K00");

    private static final SqlState OVERLAPPING_COLUMNS = new SqlState("42702");

    /// Columns that Spark adds by itself, for files and for grouping by time.
    private static final Set<String> IMPLICIT_STRUCTS = Set.of("_metadata", "window", "session_window");

    private AnalysisErrors() {}

    static QueryException unknownTable(String name, List<String> known, Span span) {
        return Spelling.suggesting(
                        new QueryException(SqlState.UNKNOWN_TABLE, "table or view \"" + name + "\" does not exist"),
                        name,
                        known)
                .at(span);
    }

    /// @param where words that end the message
    static QueryException unknownColumn(UnresolvedColumn column, String where, List<Scope> scopes) {
        List<Field> fields =
                scopes.stream().flatMap(scope -> scope.fields().stream()).toList();
        if (Lists.any(column.qualifier(), part -> IMPLICIT_STRUCTS.contains(NameMatching.ANY_CASE.key(part)))) {
            return QueryException.unsupported("reading a field of this implicit column")
                    .at(column.span());
        }
        QueryException error = new QueryException(
                        SqlState.UNKNOWN_COLUMN,
                        "column \"" + String.join(".", column.parts()) + "\" does not exist" + where)
                .at(column.span());
        return Spelling.closest(column.name(), fields, Field::name)
                .map(field -> error.withHint(Spelling.hint(field.qualifiedName())))
                .orElse(error);
    }

    static QueryException ambiguousColumn(UnresolvedColumn column, Field one, Field other) {
        String hint = one.qualifiedName().equals(other.qualifiedName())
                ? "two columns have that name; give one of them an alias"
                : "it could be \"" + one.qualifiedName() + "\" or \"" + other.qualifiedName() + "\"";
        return new QueryException(
                        SqlState.AMBIGUOUS_NAME, "column \"" + String.join(".", column.parts()) + "\" is ambiguous")
                .withHint(hint)
                .at(column.span());
    }

    static QueryException unknownStar(UnresolvedStar star, Scope scope) {
        String table = String.join(".", star.qualifier());
        List<String> tables = scope.fields().stream()
                .map(Field::table)
                .filter(Objects::nonNull)
                .toList();
        return Spelling.suggesting(
                        new QueryException(SqlState.AMBIGUOUS_NAME, "the FROM clause has no table \"" + table + "\""),
                        table,
                        tables)
                .at(star.span());
    }

    static QueryException duplicateColumn(String name) {
        return new QueryException(SqlState.DUPLICATE_COLUMN, "two columns are named \"" + name + "\"");
    }

    static void checkArgumentCount(String function, int given, int least, int most) {
        if (given < least || given > most) {
            String expected = least == most
                    ? "" + least
                    : most == Integer.MAX_VALUE ? "at least " + least : least + " to " + most;
            throw new QueryException(
                    SqlState.WRONG_ARGUMENT_COUNT,
                    "\"" + function + "\" takes " + expected + (expected.endsWith("1") ? " argument" : " arguments")
                            + ", not " + given);
        }
    }

    static QueryException exceptedTwice(String column) {
        return new QueryException(OVERLAPPING_COLUMNS, "EXCEPT names \"" + column + "\" more than once");
    }
}
