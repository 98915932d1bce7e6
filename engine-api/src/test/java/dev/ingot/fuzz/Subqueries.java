package dev.ingot.fuzz;

import java.util.List;

/// Queries inside expressions, correlated or not.
record Subqueries(Generator generator) {
    /// EXISTS or IN.
    Value test(Scope scope) {
        Dice dice = generator.dice;
        if (dice.oneIn(2)) {
            return Value.truth(
                    dice.pick("(EXISTS ($0))", "(NOT EXISTS ($0))"),
                    generator.queries.any(inner(scope)).sql());
        }
        Value tested = generator.values.any(scope.flat(), dice.pick(0, 0, 0, 1));
        String not = dice.pick("", "NOT ");
        if (tested.type().isNested() || dice.oneIn(6)) {
            // In the subqueries that DuckDB is given, an aggregate would be theirs.
            Scope columns = scope.over(scope.columns(), scope.rows()).flat();
            return rowIn(generator.values.any(columns), generator.values.any(columns, 0), not, inner(scope));
        }
        Relation list = generator.queries.of(List.of(output(tested.type())), inner(scope));
        return Value.truth("($0 " + not + "IN ($1))", tested.sql(), list.sql());
    }

    /// DuckDB treats the NULLs in a row otherwise than SQL does, so it is given the definition.
    private Value rowIn(Value first, Value second, String not, Scope scope) {
        Relation list = generator.queries.of(List.of(output(first.type()), output(second.type())), scope);
        Sql match = Sql.of(
                "$0 = $1 AND $2 = $3",
                first.comparable(),
                list.columns().get(0).comparable(),
                second.comparable(),
                list.columns().get(1).comparable());
        String duckDb = "(" + not + "CASE WHEN EXISTS (FROM ($2) listed WHERE $3) THEN true"
                + " WHEN NOT EXISTS (FROM ($2) listed WHERE ($3) IS NULL) THEN false END)";
        // The operands stand twice, so they must not shrink.
        return Value.of(
                Type.BOOLEAN,
                0,
                Sql.either(
                        "(($0, $1) " + not + "IN ($2))",
                        duckDb,
                        frozen(first.sql()),
                        frozen(second.sql()),
                        list.sql(),
                        frozen(match)));
    }

    private static Sql frozen(Sql sql) {
        return Sql.either(sql.text(Dialect.SPARK), sql.isPortable() ? sql.text(Dialect.DUCKDB) : null);
    }

    /// A subquery that has at most one row.
    Value scalar(Type type, Scope scope) {
        List<Selects.Output> outputs = List.of(output(type));
        Relation query = generator.dice.oneIn(3)
                ? generator.queries.limited(generator.queries.of(outputs, inner(scope)), 1)
                : generator.selects.total(outputs, inner(scope));
        return Value.of(type, query.columns().getFirst().magnitude(), Sql.of("($0)", query.sql()));
    }

    /// A subquery that fails for a row with several matches.
    Value lookup(Scope scope) {
        Relation table = generator.joins.table(scope.correlated()).as(generator.name("r"));
        Value value = generator.dice.among(table.columns());
        Value match = generator.predicates.link(table.columns(), scope.columns());
        return generator
                .predicates
                .pair(table.columns(), scope.columns())
                .map(pair -> Value.of(
                        value.type(),
                        value.magnitude(),
                        Sql.of(
                                "(SELECT $0 FROM $1 WHERE $2 AND $3)",
                                value.sql(),
                                table.sql(),
                                generator.predicates.equality(pair).fixed(),
                                match.sql())))
                .orElseGet(() -> generator.numbers.failing(scope));
    }

    private Selects.Output output(Type type) {
        return new Selects.Output(generator.name("x"), type);
    }

    private Scope inner(Scope scope) {
        Scope correlated = scope.correlated();
        return correlated.budget() < 4 || generator.dice.oneIn(4)
                ? scope.deeper().withoutOuter()
                : correlated;
    }
}
