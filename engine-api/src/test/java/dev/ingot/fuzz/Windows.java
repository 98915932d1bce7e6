package dev.ingot.fuzz;

import dev.ingot.fuzz.Type.Family;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Window functions. Those that can tell tied rows apart get an order in which only equal rows tie.
record Windows(Generator generator) {
    /// @param key a column that is unique, if one is known. Without it, only one function may tell rows apart, since
    ///     two could each order the equal rows in their own way
    List<Value> calls(Scope rows, @Nullable Value key) {
        Scope scope = rows.withoutOuter().flat();
        List<Value> calls = new ArrayList<>();
        Sql partition = partition(scope);
        for (int count = generator.dice.pick(1, 1, 2, 3); calls.size() < count; ) {
            boolean byRow = (key != null || calls.isEmpty()) && generator.dice.oneIn(2);
            calls.add(byRow ? ofRows(scope, partition, key) : ofPeers(scope, partition));
            partition = generator.dice.oneIn(3) ? partition(scope) : partition;
        }
        return calls;
    }

    private Sql partition(Scope scope) {
        return new Sql.Series(
                "PARTITION BY ",
                ", ",
                0,
                generator.dice.several(
                        0, generator.dice.pick(1, 1, 2), () -> key(scope).sql()));
    }

    private Value key(Scope scope) {
        return generator.dice.oneIn(5) ? generator.values.any(scope, 1) : generator.dice.among(scope.own());
    }

    private Value ofPeers(Scope scope, Sql partition) {
        Dice dice = generator.dice;
        Sql order = Sql.list(dice.several(1, 2, () -> key(scope).sortKey(dice)));
        Sql ordered = Sql.of(" OVER ($0 ORDER BY $1)", partition, order);
        return switch (dice.below(8)) {
            case 0, 1 -> rank(dice.pick("rank()", "dense_rank()"), scope, ordered);
            case 2 ->
                Value.of(Type.DOUBLE, Value.UNKNOWN, Sql.of(dice.pick("percent_rank()$0", "cume_dist()$0"), ordered));
            case 3, 4 -> generator.aggregates.call(scope, Sql.of(" OVER ($0)", partition));
            case 5 -> generator.aggregates.call(scope, ordered);
            default -> generator.aggregates.call(scope, range(scope, partition));
        };
    }

    private Sql range(Scope scope, Sql partition) {
        Dice dice = generator.dice;
        Value key =
                generator.values.of(dice.pick(Family.INTEGER, Family.INTEGER, Family.DECIMAL, Family.DATE), scope, 0);
        // DuckDB fails where an offset takes a key out of its type.
        String wide = switch (key.type().family()) {
            case INTEGER -> "$0::HUGEINT";
            case DATE -> "($0 - DATE '1970-01-01')";
            default -> "$0::DECIMAL(38," + key.type().scale() + ")";
        };
        boolean awkward = key.type().is(Family.DECIMAL)
                && (key.type().digits() < 3
                        || key.magnitude() > 1e30
                        || key.type().scale() > 6);
        // DuckDB takes the rows of a constant key for no peers.
        if (awkward || !scope.own().contains(key)) {
            return Sql.of(" OVER ($0)", partition);
        }
        return Sql.of(
                " OVER ($0 ORDER BY $1" + dice.pick("", " DESC", " NULLS LAST", " DESC NULLS FIRST") + " RANGE "
                        + frame(100) + ")",
                partition,
                Sql.either("$0", wide, key.fixed()));
    }

    private Value ofRows(Scope scope, Sql partition, @Nullable Value unique) {
        Dice dice = generator.dice;
        Stream<Sql> tieBreakers = unique == null
                ? dice.shuffled(scope.own()).stream().map(value -> value.sortKey(dice))
                : Stream.of(unique.fixed());
        Sql order = Sql.fixedList(
                " ORDER BY ",
                Stream.concat(dice.several(0, 1, () -> key(scope).sortKey(dice)).stream(), tieBreakers)
                        .toList());
        Sql ordered = Sql.of(" OVER ($0$1)", partition, order);
        Sql framed = Sql.of(" OVER ($0$1 ROWS " + frame(700) + ")", partition, order);
        Value value = generator.values.any(scope, dice.below(2));
        return switch (dice.below(7)) {
            case 0, 1 -> rank(dice.pick("row_number()", "row_number()", "ntile(3)", "ntile(70)"), scope, ordered);
            case 2 -> {
                Value fallback = generator.values.constant(value.type());
                String form = dice.pick("lag", "lead")
                        + dice.pick(
                                "($0)$1", "($0, 2)$1", "($0, 1, $2)$1", "($0, 0)$1", "($0, -2, $2)$1", "($0, 300)$1");
                yield Value.of(
                        value.type(),
                        Value.greatest(Stream.of(value, fallback)),
                        Sql.of(form, value.sql(), ordered, fallback.sql()));
            }
            case 3 -> skippingNulls(dice.pick("lag($0", "lead($0, 2"), value, ordered);
            case 4 -> skippingNulls(dice.pick("first_value($0", "last_value($0", "nth_value($0, 2"), value, framed);
            default -> generator.aggregates.call(scope, framed);
        };
    }

    private static Value rank(String function, Scope scope, Sql over) {
        return Value.of(
                Type.INT, (double) scope.rows(), Sql.either(function + "$0", "CAST(" + function + "$0 AS INT)", over));
    }

    /// @param opening a call without its closing parenthesis
    private Value skippingNulls(String opening, Value value, Sql over) {
        String ignore = generator.dice.pick("", " IGNORE NULLS");
        return Value.of(
                value.type(),
                value.magnitude(),
                Sql.either(opening + ")" + ignore + "$1", opening + ignore + ")$1", value.sql(), over));
    }

    private String frame(int farthest) {
        Dice dice = generator.dice;
        int near = dice.below(4);
        int far = near + dice.below(dice.oneIn(3) ? farthest : 5);
        return "BETWEEN "
                + switch (dice.below(4)) {
                    case 0 -> dice.pick(far + " PRECEDING", "UNBOUNDED PRECEDING") + " AND " + near + " PRECEDING";
                    case 1 -> near + " FOLLOWING AND " + dice.pick(far + " FOLLOWING", "UNBOUNDED FOLLOWING");
                    default ->
                        dice.pick("UNBOUNDED PRECEDING", "CURRENT ROW", far + " PRECEDING") + " AND "
                                + dice.pick("UNBOUNDED FOLLOWING", "CURRENT ROW", near + " FOLLOWING");
                };
    }
}
