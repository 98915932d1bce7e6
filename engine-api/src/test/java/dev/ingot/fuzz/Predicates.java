package dev.ingot.fuzz;

import dev.ingot.fuzz.Type.Family;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/// Conditions, which lean towards those that keep some rows and those that scans and joins have kernels for.
record Predicates(Generator generator) {
    Value any(Scope scope, int size) {
        Dice dice = generator.dice;
        if (scope.depth() > 0 && dice.oneIn(6)) {
            return generator.subqueries.test(scope);
        }
        if (size > 0 && dice.oneIn(2)) {
            String form = dice.pick("($0 OR $1)", "($0 OR $1)", "($0 AND $1)", "(NOT ($0 AND $1))");
            return Value.truth(
                    form, any(scope, size - 1).sql(), any(scope, size - 1).sql());
        }
        Value value = generator.values.any(scope, size);
        return switch (dice.below(16)) {
            case 0, 1 -> Value.truth(dice.pick("($0 IS NULL)", "($0 IS NOT NULL)", "($0 IS NOT NULL)"), value.sql());
            case 2, 3 -> inList(value, scope);
            case 4 -> between(value, scope);
            case 5 -> generator.calls.giving(Family.BOOLEAN, scope, size);
            case 6 ->
                Value.truth(
                        dice.pick("(NOT $0)", "($0 IS NOT TRUE)", "($0 IS NOT FALSE)"),
                        any(scope, 0).sql());
            case 7 -> guardedDivision(scope);
            case 8 -> generator.values.of(Family.BOOLEAN, scope, 0);
            default -> compare(value, operator(), generator.values.like(value, scope, 0));
        };
    }

    String operator() {
        return generator.dice.pick(
                "=", "<>", "<>", "<", "<=", "<=", ">", ">=", ">=", "IS DISTINCT FROM", "IS NOT DISTINCT FROM");
    }

    Value compare(Value left, String operator, Value right) {
        Type type = left.type().common(right.type()).orElseThrow();
        return Value.truth(
                "($0 " + operator + " $1)",
                left.widened(type).comparable(),
                right.widened(type).comparable());
    }

    /// Two values that can be compared, one from each list.
    record Pair(Value left, Value right) {}

    /// Mostly two that have a value in common.
    Optional<Pair> pair(List<Value> left, List<Value> right) {
        Optional<Pair> pair = anyPair(left, right);
        for (int tries = 0; tries < 4 && pair.isPresent() && !meet(pair.get()); tries++) {
            pair = anyPair(left, right);
        }
        return pair;
    }

    private static boolean meet(Pair pair) {
        return !Collections.disjoint(firstValues(pair.left()), firstValues(pair.right()));
    }

    private static Set<String> firstValues(Value value) {
        return value.samples().stream().limit(12).map(Answer::text).collect(Collectors.toSet());
    }

    private Optional<Pair> anyPair(List<Value> left, List<Value> right) {
        for (Value first : generator.dice.shuffled(left)) {
            List<Value> partners = right.stream()
                    .filter(value -> value.type().common(first.type()).isPresent())
                    .toList();
            if (!partners.isEmpty()) {
                return Optional.of(new Pair(first, generator.dice.among(partners)));
            }
        }
        return Optional.empty();
    }

    /// A condition between two relations, as of a join or a correlated subquery.
    Value link(List<Value> left, List<Value> right) {
        Dice dice = generator.dice;
        return pair(left, right)
                .map(pair -> switch (dice.below(8)) {
                    case 0, 1 -> compare(pair.left(), operator(), pair.right());
                    case 2 -> band(pair);
                    default -> equality(pair);
                })
                .orElse(Value.constant(Type.BOOLEAN, true));
    }

    Value equality(Pair pair) {
        return compare(pair.left(), generator.dice.oneIn(6) ? "IS NOT DISTINCT FROM" : "=", pair.right());
    }

    private Value band(Pair pair) {
        Value a = pair.left();
        Value b = pair.right();
        Type type = a.type().common(b.type()).orElseThrow();
        if (!type.isExact() || !type.holds(a.magnitude() + b.magnitude() + 3) || type.precision() > 30) {
            return compare(a, generator.dice.pick("<", ">="), b);
        }
        String form = generator.dice.pick(
                "($0 BETWEEN $1 - 1 AND $1 + 2)", "(abs($0 - $1) <= 2)", "($0 - $1 BETWEEN 0 AND 3)", "($0 = $1 + 1)");
        return Value.truth(form, a.as(type).sql(), b.as(type).sql());
    }

    private Value inList(Value value, Scope scope) {
        Dice dice = generator.dice;
        List<Value> elements = dice.several(
                1,
                dice.pick(3, 3, 16),
                () -> dice.oneIn(10)
                        ? generator.values.exactly(value.type(), scope.flat(), 0)
                        : generator.values.constantLike(value).as(value.type()));
        return Value.truth(
                dice.pick("($0 IN ($1))", "($0 NOT IN ($1))"),
                value.comparable(),
                Sql.list(elements.stream().map(Value::comparable).toList()));
    }

    private Value between(Value value, Scope scope) {
        return Value.truth(
                generator.dice.pick("($0 BETWEEN $1 AND $2)", "($0 NOT BETWEEN $1 AND $2)"),
                value.comparable(),
                generator.values.like(value, scope, 0).as(value.type()).comparable(),
                generator.values.like(value, scope, 0).as(value.type()).comparable());
    }

    /// Fails if its second half is moved ahead of its first.
    private Value guardedDivision(Scope scope) {
        String form = generator.dice.pick("($1 <> 0 AND %s = 0)", "($1 = 0 OR %s <> 0)");
        return Value.of(
                Type.BOOLEAN,
                0,
                form.formatted("$0 % $1"),
                form.formatted("$0::HUGEINT % nullif($1, 0)"),
                generator.values.of(Family.INTEGER, scope, 0),
                generator.values.of(Family.INTEGER, scope, 0));
    }
}
