package dev.ingot.fuzz;

import dev.ingot.fuzz.Type.Family;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/// Expressions of any type, none of which can fail. `size` bounds how deeply they nest.
record Values(Generator generator) {
    /// Mostly of a family that the scope has.
    Value any(Scope scope, int size) {
        Dice dice = generator.dice;
        Type type = scope.own().isEmpty() || dice.oneIn(5)
                ? Type.random(dice)
                : dice.among(scope.own()).type();
        return of(type.family(), scope, size);
    }

    /// Of any size, though mostly small.
    Value any(Scope scope) {
        return any(scope, generator.dice.pick(0, 0, 0, 1, 1, 2));
    }

    Value of(Family family, Scope scope, int size) {
        Dice dice = generator.dice;
        if (size <= 0) {
            return leaf(family, scope);
        }
        if (scope.depth() > 0 && dice.oneIn(8)) {
            return generator.subqueries.scalar(Type.random(dice, family), scope);
        }
        if (dice.oneIn(4)) {
            return choice(of(family, scope, size - 1), scope, size - 1);
        }
        return switch (family) {
            case BOOLEAN -> generator.predicates.any(scope, size - 1);
            case INTEGER, DECIMAL, FLOATING ->
                dice.oneIn(family == Family.INTEGER ? 3 : 8)
                        ? generator.calls.giving(family, scope, size - 1)
                        : generator.numbers.giving(family, scope, size - 1);
            default -> generator.calls.giving(family, scope, size - 1);
        };
    }

    Value exactly(Type type, Scope scope, int size) {
        return of(type.family(), scope, size).as(type);
    }

    /// A value that has a common type with another: a constant that may match it, or an expression.
    Value like(Value other, Scope scope, int size) {
        if (generator.dice.oneIn(2)) {
            return constantLike(other);
        }
        boolean mixed = other.type().isExact() && generator.dice.oneIn(6);
        Value value = of(
                mixed
                        ? generator.dice.pick(Family.INTEGER, Family.DECIMAL)
                        : other.type().family(),
                scope,
                size);
        return value.sql().equals(other.sql()) && !generator.dice.oneIn(8)
                ? constantLike(other)
                : comparableWith(other, value);
    }

    Value comparableWith(Value other, Value value) {
        return value.type().common(other.type()).isPresent() ? value : value.as(other.type());
    }

    Value constantLike(Value other) {
        Dice dice = generator.dice;
        if (!other.samples().isEmpty() && !dice.oneIn(4)) {
            return Value.constant(other.type(), dice.among(other.samples()));
        }
        if (other.type().isExact() && other.type().precision() < 30 && dice.oneIn(4)) {
            BigDecimal fraction = new BigDecimal(dice.pick("2.5", "-1.5", "3.0", "1.125", "127.5", "-128.5"));
            return Value.constant(Type.decimal(fraction.precision(), fraction.scale()), fraction);
        }
        return comparableWith(other, constant(Type.random(dice, other.type().family())));
    }

    Value constant(Type type) {
        return Value.constant(
                type, generator.dice.oneIn(16) ? null : Constants.of(type, Constants.ordinal(generator.dice, 5)));
    }

    /// One of the scope's values that passes a test, if it has any.
    List<Value> readable(Scope scope, Predicate<Value> test) {
        List<Value> own = scope.own(test);
        return own.isEmpty() || generator.dice.oneIn(4)
                ? Stream.concat(own.stream(), scope.outer().stream().filter(test))
                        .toList()
                : own;
    }

    private Value leaf(Family family, Scope scope) {
        Dice dice = generator.dice;
        List<Value> candidates = readable(scope, value -> value.type().is(family));
        if (!candidates.isEmpty() && !dice.oneIn(16)) {
            return dice.among(candidates);
        }
        List<Value> integers = scope.own(value -> value.type().is(Family.INTEGER));
        return (family == Family.DECIMAL || family == Family.FLOATING) && !integers.isEmpty() && !dice.oneIn(4)
                ? dice.among(integers).as(family == Family.DECIMAL ? Type.random(dice, family) : Type.DOUBLE)
                : constant(Type.random(dice, family));
    }

    /// An expression that gives one of its operands.
    private Value choice(Value first, Scope scope, int size) {
        Dice dice = generator.dice;
        Value second = like(first, scope, size);
        Type common = first.type().common(second.type()).orElseThrow();
        Type type = common.is(first.type().family()) ? common : first.type();
        Value a = first.widened(type);
        Value b = type.equals(common) ? second.widened(type) : second.as(type);
        double magnitude = Value.greatest(Stream.of(a, b));
        List<String> forms = new ArrayList<>(List.of(
                "coalesce($0, $1)",
                "CASE WHEN $2 THEN $0 END",
                "CASE WHEN $2 THEN $0 ELSE $1 END",
                "if($2, $1, $0)",
                "CASE WHEN $2 THEN $0 WHEN $3 THEN $1 END"));
        if (!type.isNested()) {
            forms.addAll(List.of(
                    "greatest($0, $1)", "least($0, $1)", "nullif($0, $1)", "CASE $0 WHEN $1 THEN $1 ELSE $0 END"));
        }
        String form = dice.among(forms);
        // A form that can give only its first operand is not widened by the second.
        boolean alone = !form.contains("$1") || form.startsWith("nullif");
        List<Sql> parts = new ArrayList<>(
                List.of((alone ? first.as(type) : a).sql(), form.contains("$1") ? b.sql() : Sql.of("")));
        while (form.contains("$" + parts.size())) {
            parts.add(generator.predicates.any(scope, size).sql());
        }
        return Value.of(type, magnitude, new Sql.Phrase(form, form, parts));
    }
}
