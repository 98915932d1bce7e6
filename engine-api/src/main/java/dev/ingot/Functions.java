package dev.ingot;

import dev.ingot.engine.Prepared;
import dev.ingot.planner.parser.SqlParser;
import dev.ingot.planner.statement.Statement;
import dev.ingot.planner.unresolved.Operator;
import dev.ingot.planner.unresolved.UnresolvedColumn;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.planner.unresolved.UnresolvedInlineTable;
import dev.ingot.planner.unresolved.UnresolvedSelect;
import dev.ingot.planner.unresolved.UnresolvedStar;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Makes [Column]s, under the names that Spark's `functions` has. Every other function is reached by [#call] or
/// [#expr].
public final class Functions {
    private static final Pattern NAME_PART = Pattern.compile("`((?:[^`]|``)*+)`|[^.]+");

    private Functions() {}

    /// A column by name, such as `amount`, `sales.amount` or `sales.*`. Backquotes protect a dot.
    public static Column col(String name) {
        List<String> parts = NAME_PART
                .matcher(name)
                .results()
                .map(part ->
                        part.group(1) == null ? part.group() : part.group(1).replace("``", "`"))
                .toList();
        return new Column(
                name.equals("*") || name.endsWith(".*")
                        ? new UnresolvedStar(parts.subList(0, parts.size() - 1), List.of(), Column.NOWHERE)
                        : new UnresolvedColumn(parts.isEmpty() ? List.of(name) : parts, Column.NOWHERE));
    }

    /// A constant, of a class that a [PreparedQuery] takes. A column stays as it is.
    public static Column lit(@Nullable Object value) {
        return value instanceof Column column
                ? column
                : new Column(IngotException.guard(() -> Prepared.literal(value)));
    }

    /// An expression in SQL, perhaps with an alias.
    public static Column expr(String sql) {
        SqlText text = SqlText.of("SELECT " + sql);
        return IngotException.guard(text, () -> {
            if (SqlParser.parse(text.statement()) instanceof Statement.Query(UnresolvedSelect select)
                    && select.items().size() == 1
                    && select.equals(UnresolvedSelect.all(
                                    new UnresolvedInlineTable(List.of(List.of()), select.span()), select.span())
                            .withItems(select.items()))) {
                UnresolvedSelect.Item item = select.items().getFirst();
                return item.alias() == null ? new Column(item.value()) : new Column(item.value()).as(item.alias());
            }
            throw new QueryException(SqlState.SYNTAX_ERROR, "not one expression: " + sql);
        });
    }

    /// A call of any function, built in or registered. An argument is a column, or else a value for [#lit].
    public static Column call(String function, @Nullable Object... arguments) {
        return new Column(
                new UnresolvedFunction(function.toLowerCase(Locale.ROOT), Column.exprs(arguments), Column.NOWHERE));
    }

    /// `NOT condition`.
    public static Column not(Column condition) {
        return Column.apply(Operator.NOT, List.of(condition.expr()));
    }

    /// `-value`.
    public static Column negate(Column value) {
        return Column.apply(Operator.NEGATE, List.of(value.expr()));
    }

    /// `CASE WHEN condition THEN value`, for [Column#when] and [Column#otherwise] to go on with.
    public static Column when(Column condition, @Nullable Object value) {
        return Column.apply(Operator.CASE, Column.exprs(condition, value));
    }

    /// The first value that is not NULL.
    public static Column coalesce(@Nullable Object... values) {
        return call("coalesce", values);
    }

    /// The tumbling window that a timestamp is in, such as one of `"1 minute"`, as a column named `window`.
    public static Column window(Column time, String duration) {
        return call("window", time, duration);
    }

    /// The number of rows.
    public static Column count() {
        return call("count", 1);
    }

    /// The number of values that are not NULL, or of rows for `col("*")`.
    public static Column count(Column value) {
        return value.expr() instanceof UnresolvedStar star && star.qualifier().isEmpty()
                ? count()
                : call("count", value);
    }

    /// The number of distinct values, or of their combinations.
    public static Column countDistinct(Column... values) {
        return new Column(new UnresolvedFunction("count", Column.exprs((Object[]) values), true, null, Column.NOWHERE));
    }

    /// The sum of the values.
    public static Column sum(Column value) {
        return call("sum", value);
    }

    /// The mean of the values.
    public static Column avg(Column value) {
        return call("avg", value);
    }

    /// The least value.
    public static Column min(Column value) {
        return call("min", value);
    }

    /// The greatest value.
    public static Column max(Column value) {
        return call("max", value);
    }

    /// The row's place in its window's partition, from 1.
    public static Column rowNumber() {
        return call("row_number");
    }

    /// The row's rank, with gaps after ties.
    public static Column rank() {
        return call("rank");
    }

    /// The row's rank, without gaps.
    public static Column denseRank() {
        return call("dense_rank");
    }

    /// The value so many rows earlier in the window's partition.
    public static Column lag(Column value, int rows) {
        return call("lag", value, rows);
    }

    /// The value so many rows later in the window's partition.
    public static Column lead(Column value, int rows) {
        return call("lead", value, rows);
    }
}
