package dev.ingot;

import dev.ingot.engine.SessionState;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.statement.Statement;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.GroupBy;
import dev.ingot.planner.unresolved.SubqueryAlias;
import dev.ingot.planner.unresolved.UnresolvedColumn;
import dev.ingot.planner.unresolved.UnresolvedFilter;
import dev.ingot.planner.unresolved.UnresolvedHint;
import dev.ingot.planner.unresolved.UnresolvedJoin;
import dev.ingot.planner.unresolved.UnresolvedLimit;
import dev.ingot.planner.unresolved.UnresolvedSelect;
import dev.ingot.planner.unresolved.UnresolvedSetOperation;
import dev.ingot.planner.unresolved.UnresolvedSetOperation.Kind;
import dev.ingot.planner.unresolved.UnresolvedStar;
import dev.ingot.planner.unresolved.UnresolvedWith;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A query that is built step by step, with Spark's vocabulary, into the plan that its SQL would have. Immutable.
///
/// No row is read until an action, such as [#run()] or [#collect()], and each action looks the tables up anew. Steps
/// that must know the columns, such as [#withColumn], also look them up when they are called.
public final class DataFrame {
    private static final int MOST_CUBE_KEYS = 16;

    private final SessionState session;
    private final Plan plan;

    DataFrame(SessionState session, Plan plan) {
        this.session = session;
        this.plan = plan;
    }

    /// Computes these columns from each row.
    public DataFrame select(Column... columns) {
        return select(false, List.of(columns), null);
    }

    /// Keeps the columns of these names.
    public DataFrame select(String... names) {
        return select(named(names));
    }

    /// Computes SQL expressions from each row.
    public DataFrame selectExpr(String... expressions) {
        return select(Arrays.stream(expressions).map(Functions::expr).toArray(Column[]::new));
    }

    /// Replaces the column of this name, or else adds one at the end.
    public DataFrame withColumn(String name, Column value) {
        List<String> names = names();
        DataFrame longer = select(Functions.col("*"), value.as(name));
        if (!Lists.any(names, other -> isSame(name, other))) {
            return longer;
        }
        if (!Lists.any(
                names, one -> Lists.filter(names, other -> isSame(one, other)).size() > 1)) {
            return select(
                    false, Lists.map(names, other -> isSame(name, other) ? value.as(name) : exactly(other)), null);
        }
        // Columns that share a name, as after a join, can be reached only by their places.
        List<String> places = Lists.map(Lists.indexes(names.size() + 1), String::valueOf);
        return longer.toDF(places.toArray(String[]::new))
                .select(
                        false,
                        Lists.zip(
                                names,
                                places.subList(0, names.size()),
                                (other, place) -> isSame(name, other)
                                        ? exactly(places.getLast()).as(name)
                                        : exactly(place).as(other)),
                        null);
    }

    /// Renames the column of this name, if there is one.
    public DataFrame withColumnRenamed(String name, String newName) {
        return toDF(names().stream()
                .map(other -> isSame(name, other) ? newName : other)
                .toArray(String[]::new));
    }

    /// Renames every column.
    public DataFrame toDF(String... names) {
        return over(new SubqueryAlias(plan, "renamed", List.of(names), Column.NOWHERE));
    }

    /// Leaves out those of these columns that there are.
    public DataFrame drop(String... names) {
        List<UnresolvedColumn> dropped = names().stream()
                .filter(other -> Lists.any(List.of(names), name -> isSame(name, other)))
                .map(name -> new UnresolvedColumn(List.of(name), Column.NOWHERE))
                .toList();
        return select(new Column(new UnresolvedStar(List.of(), dropped, Column.NOWHERE)));
    }

    /// Keeps the rows for which the condition is true.
    public DataFrame filter(Column condition) {
        return over(new UnresolvedFilter(plan, condition.expr(), Column.NOWHERE));
    }

    /// Keeps the rows for which a SQL condition is true.
    public DataFrame filter(String condition) {
        return filter(Functions.expr(condition));
    }

    /// Another name for [#filter(Column)].
    public DataFrame where(Column condition) {
        return filter(condition);
    }

    /// Gives the rows a name that qualifies their columns, as in `col("name.column")`.
    public DataFrame as(String alias) {
        return over(new SubqueryAlias(plan, alias, List.of(), Column.NOWHERE));
    }

    /// Asks for a strategy, such as `broadcast`, in a join of these rows.
    public DataFrame hint(String name) {
        return over(new UnresolvedHint(plan, name.toUpperCase(Locale.ROOT), List.of()));
    }

    /// An inner join.
    public DataFrame join(DataFrame right, Column condition) {
        return join(right, condition, "inner");
    }

    /// A join of the type `inner`, `cross`, `left`, `right`, `full`, `semi` or `anti`, in any of Spark's spellings.
    public DataFrame join(DataFrame right, Column condition, String type) {
        return join(right, new UnresolvedJoin.On(condition.expr()), type);
    }

    /// An inner join on a column that both sides have, and that comes out once.
    public DataFrame join(DataFrame right, String using) {
        return join(right, List.of(using), "inner");
    }

    /// A join on columns that both sides have, and that come out once.
    public DataFrame join(DataFrame right, List<String> using, String type) {
        return join(right, new UnresolvedJoin.Using(List.copyOf(using)), type);
    }

    /// Every pair of rows.
    public DataFrame crossJoin(DataFrame right) {
        return join(right, Functions.lit(true));
    }

    /// Groups by these keys.
    public GroupedData groupBy(Column... keys) {
        return new GroupedData(this, List.of(keys), List.of());
    }

    /// Groups by the columns of these names.
    public GroupedData groupBy(String first, String... more) {
        return groupBy(named(Stream.concat(Stream.of(first), Stream.of(more)).toArray(String[]::new)));
    }

    /// Groups by each prefix of the keys.
    public GroupedData rollup(Column... keys) {
        return new GroupedData(
                this, List.of(keys), Lists.map(Lists.indexes(keys.length + 1).reversed(), Lists::indexes));
    }

    /// Groups by each subset of the keys, of which there are at most 16.
    public GroupedData cube(Column... keys) {
        if (keys.length > MOST_CUBE_KEYS) {
            throw new IllegalArgumentException("a cube has at most " + MOST_CUBE_KEYS + " keys");
        }
        return new GroupedData(
                this,
                List.of(keys),
                Lists.map(
                        Lists.indexes(1 << keys.length),
                        absent -> Lists.filter(
                                Lists.indexes(keys.length), key -> (absent >> (keys.length - 1 - key) & 1) == 0)));
    }

    /// One row of aggregates over all the rows.
    public DataFrame agg(Column... aggregates) {
        return groupBy().agg(aggregates);
    }

    /// Each row once.
    public DataFrame distinct() {
        return select(true, List.of(Functions.col("*")), null);
    }

    /// Sorts by these keys: upwards, unless they say otherwise.
    public DataFrame orderBy(Column... keys) {
        UnresolvedSelect unordered =
                plan instanceof UnresolvedSelect select && select.orderBy().isEmpty()
                        ? select
                        : UnresolvedSelect.all(plan, Column.NOWHERE);
        return over(unordered.withOrderBy(Lists.map(List.of(keys), Column::order)));
    }

    /// Sorts upwards by the columns of these names.
    public DataFrame orderBy(String... names) {
        return orderBy(named(names));
    }

    /// Keeps the first rows.
    public DataFrame limit(int rows) {
        return over(new UnresolvedLimit(whole(), Functions.lit(rows).expr(), null, Column.NOWHERE));
    }

    /// Skips the first rows.
    public DataFrame offset(int rows) {
        return over(new UnresolvedLimit(whole(), null, Functions.lit(rows).expr(), Column.NOWHERE));
    }

    /// The rows of both, duplicates included, with columns matched by position.
    public DataFrame union(DataFrame other) {
        return combine(Kind.UNION, true, other);
    }

    /// The rows of both, duplicates included, with columns matched by name.
    public DataFrame unionByName(DataFrame other) {
        List<String> names = names();
        return union(
                other.names().size() == names.size()
                        ? other.select(false, Lists.map(names, DataFrame::exactly), null)
                        : other);
    }

    /// The distinct rows that both have.
    public DataFrame intersect(DataFrame other) {
        return combine(Kind.INTERSECT, false, other);
    }

    /// The rows that both have, as often as both have them.
    public DataFrame intersectAll(DataFrame other) {
        return combine(Kind.INTERSECT, true, other);
    }

    /// The distinct rows that `other` lacks.
    public DataFrame except(DataFrame other) {
        return combine(Kind.EXCEPT, false, other);
    }

    /// The rows that are left when each of `other`'s has taken one equal row away.
    public DataFrame exceptAll(DataFrame other) {
        return combine(Kind.EXCEPT, true, other);
    }

    /// The names and types of the columns.
    public List<ResultColumn> columns() {
        return query().columns();
    }

    /// The query that has been built, to run, inspect or cancel.
    public Query query() {
        return command(new Statement.Query(whole()));
    }

    /// Runs the query. The caller closes the result.
    public QueryResult run() {
        return query().run();
    }

    /// Runs the query, and gives all its rows.
    public List<ResultRow> collect() {
        return query().collect();
    }

    /// Runs the query, and gives all its rows as [QueryResult#records] does.
    public <R extends Record> List<R> collect(Class<R> type) {
        return query().collect(type);
    }

    /// Runs the query, and counts its rows.
    public long count() {
        return (Long) Objects.requireNonNull(
                agg(Functions.count()).collect().getFirst().get(0));
    }

    /// Gives the query a name for this session's SQL.
    public void createOrReplaceTempView(String name) {
        command(new Statement.CreateView(
                        new Statement.Name(name, Column.NOWHERE), true, Statement.IfExists.REPLACE, List.of(), whole()))
                .execute();
    }

    /// Runs the query into a new table in memory.
    public void saveAsTable(String name) {
        command(new Statement.CreateTableAs(
                        new Statement.Name(name, Column.NOWHERE), false, Statement.IfExists.FAIL, whole()))
                .execute();
    }

    DataFrame select(boolean distinct, List<Column> columns, @Nullable GroupBy groups) {
        return over(new UnresolvedSelect(
                plan, distinct, Lists.map(columns, Column::item), groups, null, null, List.of(), Column.NOWHERE));
    }

    private DataFrame join(DataFrame right, UnresolvedJoin.Criteria criteria, String spelling) {
        JoinType type = switch (spelling.toLowerCase(Locale.ROOT).replace("_", "")) {
            case "inner", "cross" -> JoinType.INNER;
            case "left", "leftouter" -> JoinType.LEFT_OUTER;
            case "right", "rightouter" -> JoinType.RIGHT_OUTER;
            case "full", "fullouter", "outer" -> JoinType.FULL_OUTER;
            case "semi", "leftsemi" -> JoinType.LEFT_SEMI;
            case "anti", "leftanti" -> JoinType.LEFT_ANTI;
            default -> throw new IllegalArgumentException("not a type of join: " + spelling);
        };
        return over(new UnresolvedJoin(plan, ofThisSession(right).plan, type, criteria, Column.NOWHERE));
    }

    /// A run of unions is one node, as the parser makes it.
    private DataFrame combine(Kind kind, boolean all, DataFrame other) {
        List<Plan> inputs = kind == Kind.UNION
                        && plan instanceof UnresolvedSetOperation earlier
                        && earlier.kind() == kind
                        && earlier.all()
                ? earlier.children()
                : List.of(whole());
        return over(new UnresolvedSetOperation(
                kind, all, Lists.concat(inputs, List.of(ofThisSession(other).whole())), Column.NOWHERE));
    }

    private DataFrame ofThisSession(DataFrame other) {
        if (!other.session.equals(session)) {
            throw new IllegalArgumentException("the DataFrames belong to different sessions");
        }
        return other;
    }

    /// The plan as a query of its own, rather than as a part of a FROM clause.
    private Plan whole() {
        return plan instanceof UnresolvedSelect
                        || plan instanceof UnresolvedLimit
                        || plan instanceof UnresolvedSetOperation
                        || plan instanceof UnresolvedWith
                ? plan
                : UnresolvedSelect.all(plan, Column.NOWHERE);
    }

    private Query command(Statement statement) {
        return new Query(session, SqlText.of(""), _ -> statement);
    }

    private DataFrame over(Plan next) {
        return new DataFrame(session, next);
    }

    private List<String> names() {
        return Lists.map(columns(), ResultColumn::name);
    }

    private boolean isSame(String name, String other) {
        return session.isCaseSensitive() ? name.equals(other) : name.equalsIgnoreCase(other);
    }

    private static Column exactly(String name) {
        return new Column(new UnresolvedColumn(List.of(name), Column.NOWHERE));
    }

    private static Column[] named(String[] names) {
        return Arrays.stream(names).map(Functions::col).toArray(Column[]::new);
    }
}
