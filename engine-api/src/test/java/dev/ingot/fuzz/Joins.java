package dev.ingot.fuzz;

import dev.ingot.fuzz.Predicates.Pair;
import dev.ingot.fuzz.Type.Family;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// FROM clauses, which keep within the scope's budget of rows.
record Joins(Generator generator) {
    Relation from(Scope scope) {
        Dice dice = generator.dice;
        Relation from = input(scope);
        for (int joins = dice.oneIn(80) ? 5 : dice.pick(0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 2); joins > 0; joins--) {
            from = switch (dice.below(16)) {
                case 0 -> scope.depth() > 0 ? lateral(from, scope) : join(from, scope);
                case 1 -> exploded(from, scope);
                default -> join(from, scope);
            };
        }
        return from;
    }

    /// A stored table or, if none is small enough, a row of constants.
    Relation table(Scope scope) {
        List<Relation> fitting = generator.tables.stream()
                .filter(table -> table.rows() <= scope.budget())
                .filter(table -> table.rows() > 0 || generator.dice.oneIn(3))
                .toList();
        if (fitting.isEmpty()) {
            return constants(scope);
        }
        return generator.isLarge() && generator.dice.oneIn(2) ? fitting.getLast() : generator.dice.among(fitting);
    }

    private Relation input(Scope scope) {
        Dice dice = generator.dice;
        List<Relation> named = scope.named().stream()
                .filter(cte -> cte.rows() <= scope.budget())
                .toList();
        Relation input;
        if (!named.isEmpty() && !dice.oneIn(3)) {
            input = dice.among(named);
        } else if (scope.depth() > 0 && dice.oneIn(3)) {
            input = generator.queries.any(scope.deeper()).parenthesized();
        } else {
            input = dice.oneIn(24) ? dice.oneIn(2) ? constants(scope) : range(scope) : table(scope);
        }
        return input.as(generator.name("r"));
    }

    private Relation constants(Scope scope) {
        Dice dice = generator.dice;
        Type type = Type.random(dice);
        List<Value> cells = dice.several(1, Math.clamp(scope.budget(), 1, 5), () -> generator.values.constant(type));
        String name = generator.name("x");
        Sql rows =
                Sql.list(cells.stream().map(cell -> Sql.of("($0)", cell.sql())).toList());
        return generated(
                Sql.of("(SELECT " + name + " FROM (VALUES $0) v(" + name + "))", rows),
                name,
                type,
                Value.greatest(cells.stream()),
                cells.size());
    }

    private Relation range(Scope scope) {
        int rows = generator.dice.between(1, Math.clamp(scope.budget(), 1, 70));
        int first = generator.dice.pick(0, -2, 120);
        String name = generator.name("x");
        Sql sql = Sql.of("(SELECT %s FROM range(%d, %d) v(%s))".formatted(name, first, first + rows, name));
        return generated(sql, name, Type.BIGINT, Math.abs(first) + rows, rows);
    }

    private static Relation generated(Sql sql, String name, Type type, double magnitude, long rows) {
        return new Relation(sql, List.of(Value.column(type, magnitude, new Value.Origin(name, List.of(), rows))), rows);
    }

    private Relation join(Relation left, Scope scope) {
        Dice dice = generator.dice;
        Predicates predicates = generator.predicates;
        Relation right = input(scope);
        List<Sql> terms = new ArrayList<>();
        long pairs = left.rows() * right.rows();
        if (pairs > scope.budget()) {
            // A key that seldom repeats keeps the join small. Failing that, a smaller input does.
            Optional<Pair> key = predicates.pair(
                    left.columns(),
                    right.columns().stream()
                            .filter(column -> column.repeats() * left.rows() <= scope.budget())
                            .toList());
            if (key.isPresent()) {
                terms.add(predicates
                        .compare(key.get().left(), "=", key.get().right())
                        .sql());
                pairs = key.get().right().repeats() * left.rows();
            } else {
                right = input(scope.withBudget(scope.budget() / left.rows()));
                pairs = left.rows() * right.rows();
            }
        } else if (dice.oneIn(12)) {
            right = join(right, scope.withBudget(scope.budget() / Math.max(1, left.rows())))
                    .parenthesized();
            pairs = left.rows() * right.rows();
        }
        List<Value> both = columns(left, right);
        if (terms.isEmpty() && dice.oneIn(12)) {
            return joined(Sql.of("$0 CROSS JOIN $1", left.sql(), right.sql()), both, pairs);
        }
        if (terms.isEmpty() && dice.oneIn(12)) {
            return narrowing(left, right, pairs);
        }
        while (terms.isEmpty() || dice.oneIn(7)) {
            terms.add(predicates.link(left.columns(), right.columns()).sql());
        }
        if (dice.oneIn(4)) {
            Scope rows = scope.over(both, pairs);
            terms.add(predicates
                    .any(dice.oneIn(4) ? rows : rows.withoutOuter().flat(), dice.below(2))
                    .sql());
        }
        String kind = dice.pick("", "", "", "LEFT ", "LEFT ", "RIGHT ", "FULL ", "SEMI ", "ANTI ");
        Sql sql =
                Sql.of("$0 " + kind + "JOIN $1 ON $2", left.sql(), right.sql(), new Sql.Series("", " AND ", 1, terms));
        return switch (kind) {
            case "SEMI ", "ANTI " ->
                new Relation(new Sql.Typed(Sql.Role.RELATION, sql), left.columns(), left.rows(), left.key());
            case "" -> joined(sql, both, pairs);
            default -> joined(sql, both, Math.max(pairs, left.rows()) + (kind.equals("LEFT ") ? 0 : right.rows()));
        };
    }

    /// A join that bounds a wide key by a narrow one. What reads the wide key is then written as if it could not
    /// overflow, and must stay above the join.
    private Relation narrowing(Relation left, Relation right, long pairs) {
        List<Value> both = new ArrayList<>(columns(left, right));
        List<Value> integers =
                both.stream().filter(column -> column.type().is(Family.INTEGER)).toList();
        Sql condition = Sql.of("true");
        if (integers.size() > 1) {
            Value wide = Collections.max(integers, Comparator.comparingDouble(Value::magnitude));
            Value narrow = generator.dice.among(integers);
            both.set(both.indexOf(wide), wide.within(narrow.magnitude()));
            condition = Sql.of("$0 = $1", wide.fixed(), narrow.fixed());
        }
        return joined(Sql.of("$0 JOIN $1 ON $2", left.sql(), right.sql(), condition), both, pairs);
    }

    private Relation lateral(Relation left, Scope scope) {
        Scope inner = scope.over(left.columns(), 2 * left.rows()).correlated();
        Relation right = generator.queries.any(inner).parenthesized().as(generator.name("r"));
        String form = generator.dice.pick("$0 CROSS JOIN LATERAL $1", "$0 LEFT JOIN LATERAL $1 ON true");
        return joined(
                Sql.of(form, left.sql(), right.sql()), columns(left, right), left.rows() * Math.max(1, right.rows()));
    }

    private Relation exploded(Relation left, Scope scope) {
        int most = 4;
        if (left.rows() * most > scope.budget()) {
            return left;
        }
        Value array = generator.values.of(
                Family.ARRAY,
                scope.over(left.columns(), left.rows()).withoutOuter().flat(),
                generator.dice.below(2));
        String name = generator.name("x");
        String alias = generator.name("r");
        boolean outer = generator.dice.oneIn(2);
        Sql sql = Sql.either(
                "$0 CROSS JOIN LATERAL explode" + (outer ? "_outer" : "") + "(slice($1, 1, " + most + ")) " + alias
                        + "(" + name + ")",
                "$0 CROSS JOIN LATERAL (SELECT unnest(" + (outer ? "if(len($1) > 0, $1, [NULL])" : "($1)") + "[1:"
                        + most + "]) AS " + name + ") " + alias,
                left.sql(),
                array.sql());
        return joined(
                sql,
                columns(
                        left,
                        generated(sql, name, Type.INT, Value.UNKNOWN, most).as(alias)),
                left.rows() * most);
    }

    private static Relation joined(Sql sql, List<Value> columns, long rows) {
        return new Relation(new Sql.Typed(Sql.Role.RELATION, sql), columns, rows);
    }

    private static List<Value> columns(Relation left, Relation right) {
        return Stream.concat(left.columns().stream(), right.columns().stream())
                .map(Value::repeated)
                .toList();
    }
}
