package dev.ingot.fuzz;

import dev.ingot.fuzz.Type.Family;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Single SELECTs: filters, groups, windows and the select list.
record Selects(Generator generator) {
    /// A column that a query must have.
    ///
    /// @param type null for any
    record Output(String name, @Nullable Type type) {}

    /// The clauses from FROM on so far, and what a further clause can read.
    ///
    /// @param key a column that is unique, if one is known
    /// @param wanted values that were made for the select list
    private record Body(Sql sql, Scope scope, @Nullable Value key, List<Value> wanted) {}

    Relation of(List<Output> outputs, Scope scope) {
        Dice dice = generator.dice;
        Body body = filtered(scope);
        if (dice.oneIn(20)) {
            return total(outputs, body);
        }
        body = dice.oneIn(4) ? grouped(body, dice.pick(1, 1, 1, 2, 2, 3), null) : body;
        body = dice.oneIn(6) ? windowed(body) : body;
        return select(dice.oneIn(10) ? "DISTINCT " : "", outputs, body);
    }

    /// An aggregate without keys, which has at most one row.
    Relation total(List<Output> outputs, Scope scope) {
        return total(outputs, filtered(scope));
    }

    /// Its first column must read an aggregate, or nothing would say that the query is one.
    private Relation total(List<Output> outputs, Body rows) {
        return select("", outputs, grouped(rows, 0, outputs.getFirst().type()));
    }

    /// A query with one value that may fail. It is the answer for every row, so no optimizer can spare a row the error.
    Relation failing(Scope scope) {
        Body body = filtered(scope);
        Value value = generator.dice.oneIn(5)
                ? generator.subqueries.lookup(body.scope())
                : generator.numbers.failing(body.scope());
        return select(
                "",
                List.of(new Output(generator.name("x"), null)),
                new Body(body.sql(), body.scope(), null, List.of(value)));
    }

    private Body filtered(Scope outer) {
        Dice dice = generator.dice;
        Relation from = generator.joins.from(outer);
        Scope scope = outer.over(from.columns(), from.rows());
        List<Sql> terms = new ArrayList<>();
        if (!scope.outer().isEmpty() && !dice.oneIn(4)) {
            terms.add(generator.predicates.link(from.columns(), scope.outer()).sql());
        }
        while (dice.oneIn(terms.isEmpty() ? 2 : 7)) {
            terms.add(generator.predicates.any(scope, dice.pick(0, 0, 1, 1, 2)).sql());
        }
        // What reads a column that this filter bounds is written as if it could not overflow, and must stay above it.
        List<Value> wide = scope.own(value -> value.type().is(Family.INTEGER) && value.magnitude() > 100);
        List<Value> own = new ArrayList<>(from.columns());
        if (!wide.isEmpty() && dice.oneIn(16)) {
            Value bounded = dice.among(wide);
            terms.add(Sql.of("$0 BETWEEN -100 AND 100", bounded.fixed()));
            own.set(own.indexOf(bounded), bounded.within(100));
        }
        return new Body(
                Sql.of(" FROM $0$1", from.sql(), conjunction(" WHERE ", terms)),
                scope.over(own, from.rows()),
                from.key(),
                List.of());
    }

    /// @param needed a type that one of the aggregates can be cast to
    private Body grouped(Body input, int keyCount, @Nullable Type needed) {
        Dice dice = generator.dice;
        Scope rows = input.scope();
        List<Value> keys = new ArrayList<>(
                dice.shuffled(rows.own()).stream().limit(keyCount).toList());
        int copies = 1;
        Sql clause;
        List<Value> calls = dice.several(1, 3, () -> generator.aggregates.call(rows, null));
        if (needed != null) {
            calls.add(generator.aggregates.of(needed.family(), rows));
        }
        if (!keys.isEmpty() && dice.oneIn(5) && rows.rows() << keys.size() <= 2 * rows.budget()) {
            copies = 1 << keys.size();
            // In a correlated subquery DuckDB loses the total of no rows.
            boolean correlated = !rows.outer().isEmpty();
            boolean hasTotal = !dice.oneIn(4) && !(generator.portable && correlated);
            String form = " GROUP BY "
                    + (hasTotal
                            ? dice.pick("ROLLUP ($0)", "CUBE ($0)", "GROUPING SETS (($1), ($0), ())")
                            : "GROUPING SETS (($0), ($1))");
            clause = Sql.either(
                    form,
                    hasTotal && correlated ? null : form,
                    Sql.list(keys.stream().map(Value::fixed).toList()),
                    keys.getLast().fixed());
            calls.add(Value.of(
                    Type.TINYINT,
                    1,
                    Sql.either(
                            "grouping($0)",
                            "grouping($0)::TINYINT",
                            dice.among(keys).fixed())));
            keys.replaceAll(Value::repeated);
        } else {
            if (!keys.isEmpty() && dice.oneIn(4)) {
                computedKey(rows, keys);
            }
            clause = new Sql.Series(
                    " GROUP BY ", ", ", 1, keys.stream().map(Value::fixed).toList());
        }
        List<Value> wanted =
                dice.shuffled(Stream.concat(keys.stream(), calls.stream()).toList());
        Scope groups = rows.over(wanted, keys.isEmpty() ? 1 : (rows.rows() + 1) * (copies == 1 ? 1 : copies + 1));
        List<Sql> having = dice.oneIn(5)
                ? List.of(generator.predicates.any(groups, dice.below(2)).sql())
                : List.of();
        return new Body(Sql.of("$0$1$2", input.sql(), clause, conjunction(" HAVING ", having)), groups, null, wanted);
    }

    /// Puts an expression in place of the last key, unless it is a constant, which could be read as a position.
    private void computedKey(Scope rows, List<Value> keys) {
        Value key = generator.values.any(rows.withoutOuter().flat(), 1);
        if (key.column() == null && key.sql().text(Dialect.SPARK).matches("(?s).*\\br\\d+\\..*")) {
            keys.set(keys.size() - 1, key);
        }
    }

    private Body windowed(Body input) {
        Dice dice = generator.dice;
        List<Value> calls = generator.windows.calls(input.scope(), input.key());
        Scope scope = input.scope()
                .over(
                        Stream.concat(input.scope().own().stream(), calls.stream())
                                .toList(),
                        input.scope().rows());
        Value first = calls.getFirst();
        List<Sql> qualify = new ArrayList<>();
        if (dice.oneIn(3)) {
            Value bound = first.type().equals(Type.INT)
                    ? Value.constant(Type.INT, BigDecimal.valueOf(dice.between(1, 4)))
                    : generator.values.like(first, scope.flat(), 0);
            qualify.add(generator
                    .predicates
                    .compare(first, dice.pick("<=", "<=", "<", "=", ">"), bound)
                    .sql());
        }
        return new Body(Sql.of("$0$1", input.sql(), conjunction(" QUALIFY ", qualify)), scope, input.key(), calls);
    }

    private Relation select(String quantifier, List<Output> outputs, Body body) {
        List<Value> wanted = new ArrayList<>(body.wanted());
        List<Sql> items = new ArrayList<>();
        List<Value> columns = new ArrayList<>();
        for (Output output : outputs) {
            Value value = item(output.type(), wanted, body.scope());
            items.add(new Sql.Tied(output.name(), Sql.of("$0 AS " + output.name(), value.sql())));
            columns.add(Value.column(
                    value.type(),
                    value.magnitude(),
                    new Value.Origin(output.name(), value.samples(), value.repeats())));
        }
        Sql sql = Sql.of("SELECT " + quantifier + "$0$1", Sql.fixedList("", items), body.sql());
        return new Relation(
                new Sql.Typed(Sql.Role.QUERY, sql), columns, body.scope().rows());
    }

    /// Takes a wanted value where one will do.
    private Value item(@Nullable Type type, List<Value> wanted, Scope scope) {
        for (Value value : wanted) {
            if (type == null || value.type().is(type.family()) || (value.type().isExact() && type.isExact())) {
                wanted.remove(value);
                return type == null ? value : value.as(type);
            }
        }
        return type == null
                ? generator.values.any(scope)
                : generator.values.exactly(type, scope, generator.dice.pick(0, 0, 1));
    }

    private static Sql conjunction(String keyword, List<Sql> terms) {
        return new Sql.Series(keyword, " AND ", 0, terms);
    }
}
