package dev.ingot.fuzz;

import dev.ingot.fuzz.Type.Family;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Aggregate calls, of a group or of a window's frame, whose results do not depend on the order of the rows.
record Aggregates(Generator generator) {
    private static final List<Signature> LISTED = Signature.read("aggregates.txt");

    /// Functions that keep a frame's values take time in the square of the rows.
    private static final int MOST_COLLECTED_ROWS = 400;

    /// @param over the window, with its leading space; null for a group
    Value call(Scope rows, @Nullable Sql over) {
        Dice dice = generator.dice;
        // An aggregate of outer columns would belong to the outer query.
        Scope scope = over != null || !dice.oneIn(8) ? rows.withoutOuter().flat() : rows.withoutOuter();
        List<Sql> filter = dice.oneIn(6)
                ? List.of(Sql.of(
                        " FILTER (WHERE $0)",
                        generator.predicates.any(scope.flat(), dice.below(2)).sql()))
                : List.of();
        Sql tail = Sql.of("$0$1", new Sql.Series("", "", 0, filter), over == null ? Sql.of("") : over);
        String distinct = over == null && dice.oneIn(5) ? "DISTINCT " : "";
        int size = dice.pick(0, 0, 0, 1, 1, 2);
        return switch (dice.below(12)) {
            case 0, 1 -> Value.of(Type.BIGINT, (double) scope.rows(), Sql.of("count(*)$0", tail));
            case 2, 3 ->
                Value.of(
                        Type.BIGINT,
                        (double) scope.rows(),
                        Sql.of(
                                "count(" + distinct + "$0)$1",
                                generator.values.any(scope, size).sql(),
                                tail));
            case 4, 5 -> extreme(generator.values.any(scope, size), tail);
            case 6, 7, 8 -> total(scope, size, distinct, tail);
            default -> listed(scope, size, over != null, tail);
        };
    }

    Value of(Family family, Scope rows) {
        Value call = call(rows, null);
        return call.type().is(family)
                ? call
                : extreme(generator.values.of(family, rows.withoutOuter().flat(), generator.dice.below(2)), Sql.of(""));
    }

    private Value extreme(Value value, Sql tail) {
        String function = generator.dice.pick("min", "max");
        String duckDb = value.type().isNested() ? "arg_" + function + "($0, $2)$1" : function + "($0)$1";
        return Value.of(
                value.type(),
                value.magnitude(),
                Sql.either(function + "($0)$1", duckDb, value.sql(), tail, value.comparable()));
    }

    private Value total(Scope scope, int size, String distinct, Sql tail) {
        Dice dice = generator.dice;
        Value value = generator.values.of(
                dice.pick(Family.INTEGER, Family.INTEGER, Family.DECIMAL, Family.FLOATING), scope, size);
        Type type = value.type();
        String sum = "sum(" + distinct + "$0)$1";
        double magnitude = value.magnitude() * Math.max(1, scope.rows());
        if (type.is(Family.FLOATING)) {
            return magnitude < 1e15
                    ? Value.of(Type.DOUBLE, magnitude, Sql.of(sum, value.sql(), tail))
                    : extreme(value, tail);
        }
        if (type.is(Family.INTEGER) && !Type.BIGINT.holds(magnitude)) {
            value = value.as(Type.decimal(20, 0));
            type = value.type();
        }
        Type result = type.is(Family.INTEGER)
                ? Type.BIGINT
                : Type.decimal(Math.min(Type.MOST_DIGITS, type.precision() + 10), type.scale());
        if (!result.holds(magnitude)) {
            return extreme(value, tail);
        }
        if (type.is(Family.DECIMAL) && type.precision() <= 24 && dice.oneIn(3)) {
            Type mean = Type.decimal(type.precision() + 4, type.scale() + 4);
            String duckDb = Numbers.exactQuotient(sum, "count(" + distinct + "$0)$1", 4, mean);
            return Value.of(
                    mean, value.magnitude(), Sql.either("avg(" + distinct + "$0)$1", duckDb, value.sql(), tail));
        }
        return Value.of(
                result, magnitude, Sql.either(sum, "CAST(" + sum + " AS $2)", value.sql(), tail, Sql.of(result)));
    }

    private Value listed(Scope scope, int size, boolean windowed, Sql tail) {
        Signature call = generator.dice.among(LISTED.stream()
                .filter(signature -> signature.suits(generator))
                .filter(signature -> !windowed || !signature.spark().matches(".*(DISTINCT|WITHIN|median).*"))
                .filter(signature -> scope.rows() <= MOST_COLLECTED_ROWS
                        || !signature.spark().matches(".*(collect|listagg).*"))
                .toList());
        Sql[] parts = new Sql[call.parameters().size() + 1];
        parts[0] = tail;
        for (int i = 1; i < parts.length; i++) {
            parts[i] = generator
                    .calls
                    .operand(call.parameters().get(i - 1), scope, size)
                    .sql();
        }
        return Value.of(call.result(), call.magnitude(), Sql.either(call.spark(), call.duckDb(), parts));
    }
}
