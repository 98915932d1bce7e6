package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.AggregateFunction.Stateful.Input;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.SortOrder;
import dev.ingot.runtime.aggregate.Bag;
import dev.ingot.runtime.aggregate.DistinctEstimate;
import dev.ingot.runtime.aggregate.Histogram;
import dev.ingot.runtime.aggregate.NumberKeys;
import dev.ingot.runtime.aggregate.Percentiles;
import dev.ingot.runtime.aggregate.QuantileSketch;
import dev.ingot.runtime.aggregate.Tally;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.List;

/// Resolves the aggregates that describe how values are spread: percentiles and sketches.
@SqlFunction(
        value = "percentile(number, fractions [, frequency]) -> DOUBLE, an interval, or an array of them",
        doc = "The exact percentile at a fraction, or at each of an array, between the nearest two values.")
@SqlFunction(value = "median(number) -> DOUBLE or an interval", doc = "The percentile at 0.5.")
@SqlFunction(
        value = "percentile_cont(fractions) WITHIN GROUP (ORDER BY number) -> as percentile",
        doc = "The exact percentile, between the nearest two values.")
@SqlFunction(
        value = "percentile_disc(fractions) WITHIN GROUP (ORDER BY number) -> as percentile",
        doc = "The first value that reaches the fraction.")
@SqlFunction(
        value = "approx_percentile percentile_approx(T, fractions [, accuracy]) -> T or ARRAY<T>",
        doc = "A value whose rank is within about 1 / accuracy of the fraction. The accuracy is 10,000 unless given.")
@SqlFunction(
        value = "approx_count_distinct(T [, deviation]) -> BIGINT",
        doc = "An estimate of the number of different values. Its relative standard deviation is 0.05 unless given.")
@SqlFunction(
        value = "histogram_numeric(T, bins) -> ARRAY<STRUCT<x: T, y: DOUBLE>>",
        doc = "An approximate histogram, as the centre and the count of each bin.")
final class DistributionAggregates {
    static final List<String> NAMES = List.of(
            "percentile",
            "median",
            "percentile_cont",
            "percentile_disc",
            "approx_percentile",
            "percentile_approx",
            "approx_count_distinct",
            "histogram_numeric");

    private static final Literal ONCE = Exprs.bigint(1);
    private static final long DEFAULT_ACCURACY = 10_000;
    private static final double DEFAULT_DEVIATION = 0.05;
    private static final SqlState FAILED_CALL = new SqlState("38000");

    private DistributionAggregates() {}

    /// The fractions that a call asks for.
    private record Fractions(List<Double> values, boolean inArray) {
        static Fractions of(WrittenAggregate call, int index) {
            boolean inArray = call.argument(index).type() instanceof NestedType.ArrayType;
            Object given = call.value(index, inArray ? new NestedType.ArrayType(Primitive.DOUBLE) : Primitive.DOUBLE);
            List<Double> values = new ArrayList<>();
            for (Object value : given instanceof List<?> list ? list : List.of(given)) {
                if (!(value instanceof Double fraction && fraction >= 0 && fraction <= 1)) {
                    throw call.mismatch("needs fractions from 0 to 1, not " + value);
                }
                values.add(fraction);
            }
            return new Fractions(values, inArray);
        }

        Expr result(WrittenAggregate call, Expr array) {
            return inArray ? array : call.firstElement(array);
        }
    }

    static Expr resolve(WrittenAggregate call) {
        return switch (call.name()) {
            case "median" -> exact(call, call.only(), new Fractions(List.of(0.5), false), ONCE, true);
            case "percentile" -> percentile(call);
            case "percentile_cont", "percentile_disc" -> withinGroup(call);
            case "approx_count_distinct" -> distinctEstimate(call);
            case "histogram_numeric" -> histogram(call);
            default -> approximate(call);
        };
    }

    private static Expr percentile(WrittenAggregate call) {
        call.expectArguments(2, 3);
        Expr frequency =
                call.arguments().size() == 3 ? call.cast(call.integer(call.argument(2)), Primitive.BIGINT) : ONCE;
        return exact(call, call.argument(0), Fractions.of(call, 1), frequency, true);
    }

    private static Expr withinGroup(WrittenAggregate call) {
        call.expectArguments(1, 1);
        if (call.distinct()) {
            throw call.badOrder("takes no DISTINCT");
        }
        SortOrder order = call.onlyOrder();
        return exact(call, order.key(), Fractions.of(call, 0), ONCE, order.ascending());
    }

    private static Expr exact(
            WrittenAggregate call, Expr given, Fractions fractions, Expr frequency, boolean ascending) {
        Expr value = inOneWord(call, call.number(given));
        Bag bag = Bag.of(value.type(), frequency.equals(ONCE) ? null : Primitive.BIGINT);
        Percentiles wanted = new Percentiles(
                new NumberKeys(value.type()),
                fractions.values(),
                call.name().equals("percentile_disc") ? Percentiles.Method.DISCRETE : Percentiles.Method.CONTINUOUS,
                !ascending);
        return fractions.result(
                call,
                call.of(bag, Input.VALUES, List.of(value, frequency), wanted.finisher(bag), wanted.tallyFinisher()));
    }

    private static Expr approximate(WrittenAggregate call) {
        call.expectArguments(2, 3);
        long accuracy = call.arguments().size() == 3 ? (Long) call.value(2, Primitive.BIGINT) : DEFAULT_ACCURACY;
        if (accuracy < 1 || accuracy > Integer.MAX_VALUE) {
            throw call.mismatch("needs an accuracy from 1 to " + Integer.MAX_VALUE + ", not " + accuracy);
        }
        Expr given = measure(call);
        Expr value = inOneWord(call, given);
        Fractions fractions = Fractions.of(call, 1);
        NumberKeys keys = new NumberKeys(value.type());
        Percentiles wanted = new Percentiles(keys, fractions.values(), Percentiles.Method.DISCRETE_AS_GIVEN, false);
        Expr array = call.of(
                QuantileSketch.of(keys, accuracy),
                Input.VALUES,
                List.of(value),
                QuantileSketch.finisher(wanted),
                wanted.tallyFinisher());
        return fractions.result(call, call.coercion().cast(array, new NestedType.ArrayType(given.type())));
    }

    private static Expr histogram(WrittenAggregate call) {
        call.expectArguments(2, 2);
        int bins = (Integer) call.value(1, Primitive.INT);
        if (bins < 2) {
            throw call.mismatch("needs at least 2 bins, not " + bins);
        }
        Expr given = measure(call);
        Expr value = inOneWord(call, given);
        Histogram histogram = new Histogram(value.type(), bins);
        return call.coercion()
                .cast(call.of(histogram, List.of(value), histogram.finisher()), Histogram.resultType(given.type()));
    }

    private static Expr distinctEstimate(WrittenAggregate call) {
        call.expectArguments(1, 2);
        double deviation = call.arguments().size() == 2 ? (Double) call.value(1, Primitive.DOUBLE) : DEFAULT_DEVIATION;
        double bits = DistinctEstimate.indexBitsFor(deviation);
        if (!(bits >= DistinctEstimate.LEAST_INDEX_BITS && bits <= DistinctEstimate.MOST_INDEX_BITS)) {
            throw new QueryException(
                    FAILED_CALL, "\"" + call.name() + "\" needs a deviation from 0.00014 to 0.39, not " + deviation);
        }
        Expr value = call.argument(0);
        DistinctEstimate estimate = new DistinctEstimate(value.type().carrier(), (int) bits);
        return Exprs.zeroIfNull(call.withRepeats()
                .of(estimate, Input.VALUES, List.of(value), estimate.finisher(), Tally.toDistinctCount()));
    }

    /// The first argument, as a number, an interval, a date or a timestamp.
    private static Expr measure(WrittenAggregate call) {
        Expr value = call.argument(0);
        return value.type().isNumeric() || value.type().isDateTime() ? value : call.number(value);
    }

    private static Expr inOneWord(WrittenAggregate call, Expr value) {
        return value.type().carrier().isInteger() ? value : call.cast(value, Primitive.DOUBLE);
    }
}
