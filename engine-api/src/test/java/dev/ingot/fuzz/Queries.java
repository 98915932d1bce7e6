package dev.ingot.fuzz;

import dev.ingot.fuzz.Selects.Output;
import dev.ingot.fuzz.Sql.Role;
import java.util.List;
import java.util.stream.IntStream;

/// Whole queries: CTEs, set operations, ORDER BY and LIMIT.
record Queries(Generator generator) {
    /// With columns of any types.
    Relation any(Scope scope) {
        return of(generator.dice.several(1, 4, () -> new Output(generator.name("x"), null)), scope);
    }

    Relation of(List<Output> outputs, Scope scope) {
        Dice dice = generator.dice;
        if (scope.depth() > 0 && dice.oneIn(12)) {
            return with(outputs, scope);
        }
        Relation query = scope.depth() > 0 && scope.budget() > 1 && dice.oneIn(8)
                ? combined(outputs, scope)
                : generator.selects.of(outputs, scope);
        return switch (dice.below(16)) {
            case 0, 1 -> limited(query, dice.oneIn(30) ? 0 : dice.pick(1, 2, 3, 5, 20, 70, 5_000));
            case 2 -> new Relation(ordered(query, ""), query.columns(), query.rows());
            default -> query;
        };
    }

    Relation limited(Relation query, int rows) {
        String clause = " LIMIT " + rows + (generator.dice.oneIn(5) ? " OFFSET " + generator.dice.pick(1, 2, 9) : "");
        return new Relation(ordered(query, clause), query.columns(), Math.min(rows, query.rows()));
    }

    /// Orders by every column, so that only equal rows tie.
    private Sql ordered(Relation query, String limit) {
        Dice dice = generator.dice;
        Sql keys = Sql.fixedList(
                " ORDER BY ",
                dice.shuffled(query.columns()).stream()
                        .map(column -> column.sortKey(dice))
                        .toList());
        // DuckDB orders by an expression over an alias only from outside.
        String duckDb = "SELECT * FROM ($0) sorted$1" + limit;
        String spark = query.sql().is(Role.ORDERED_QUERY) ? "($0)$1" : "$0$1";
        return new Sql.Typed(Role.ORDERED_QUERY, Sql.either(spark + limit, duckDb, query.sql(), keys));
    }

    private Relation combined(List<Output> outputs, Scope scope) {
        Scope half = scope.deeper().withBudget(generator.isLarge() ? scope.budget() * 2 / 3 : scope.budget() / 2);
        Relation left = of(outputs, half);
        Relation right = of(
                left.columns().stream()
                        .map(column -> new Output(column.name(), column.type()))
                        .toList(),
                half);
        String operator = generator.dice.pick(
                "UNION ALL", "UNION ALL", "UNION ALL", "UNION", "INTERSECT", "INTERSECT ALL", "EXCEPT", "EXCEPT ALL");
        List<Value> columns = IntStream.range(0, outputs.size())
                .mapToObj(i -> {
                    Value column = left.columns().get(i).repeated();
                    return Value.column(
                            column.type(),
                            Math.max(column.magnitude(), right.columns().get(i).magnitude()),
                            column.column());
                })
                .toList();
        return new Relation(
                new Sql.Typed(Role.QUERY, Sql.of("($0) " + operator + " ($1)", left.sql(), right.sql())),
                columns,
                left.rows() + (operator.startsWith("UNION") ? right.rows() : 0));
    }

    private Relation with(List<Output> outputs, Scope scope) {
        String name = generator.name("w");
        Scope inner = scope.deeper().withoutOuter();
        boolean recursive = generator.dice.oneIn(6);
        Relation definition = recursive ? recursion(name, inner) : any(inner);
        Relation query = generator.selects.of(
                outputs, scope.naming(new Relation(Sql.of(name), definition.columns(), definition.rows())));
        Sql sql =
                Sql.of("WITH " + (recursive ? "RECURSIVE " : "") + name + " AS ($0) $1", definition.sql(), query.sql());
        return new Relation(new Sql.Typed(Role.QUERY, sql), query.columns(), query.rows());
    }

    /// Follows a column of a table to the table's key, for a few levels.
    private Relation recursion(String name, Scope scope) {
        int levels = 4;
        Output link = new Output(generator.name("x"), Type.BIGINT);
        Output load = new Output(generator.name("x"), Type.random(generator.dice));
        String level = generator.name("x");
        Relation first = generator.selects.of(List.of(link, load), scope.withBudget(scope.budget() / levels));
        Relation edges = generator.dice.among(generator.tables).as(generator.name("r"));
        Scope step = scope.over(edges.columns(), first.rows()).flat();
        Sql sql = Sql.of(
                "SELECT %1$s, %2$s, 1 AS %3$s FROM ($0) anchor UNION ALL SELECT $1, $2, %3$s + 1 FROM %4$s JOIN $3 ON %1$s = $4 WHERE %3$s < %5$d"
                        .formatted(link.name(), load.name(), level, name, levels),
                first.sql(),
                generator.values.exactly(Type.BIGINT, step, 0).sql(),
                generator.values.exactly(load.type(), step, 1).sql(),
                edges.sql(),
                edges.key().fixed());
        long rows = first.rows() * levels;
        return new Relation(
                sql,
                List.of(
                        Value.column(Type.BIGINT, Value.UNKNOWN, new Value.Origin(link.name(), List.of(), rows)),
                        Value.column(load.type(), Value.UNKNOWN, new Value.Origin(load.name(), List.of(), rows)),
                        Value.column(Type.INT, levels, new Value.Origin(level, List.of(), rows))),
                rows);
    }
}
