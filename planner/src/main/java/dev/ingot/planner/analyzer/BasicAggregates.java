package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.AggregateFunction;
import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.aggregate.BitFold;
import dev.ingot.runtime.aggregate.WideTotal;
import dev.ingot.runtime.function.Operators;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.Primitive;
import java.util.List;

/// Resolves the aggregates that count, add, combine bits or pick a value, with Spark's result types.
@SqlFunction(value = "count(*) -> BIGINT", doc = "The number of rows, or of those in which no argument is NULL.")
@SqlFunction("count(T, ...) -> BIGINT")
@SqlFunction(value = "count_if(BOOLEAN) -> BIGINT", doc = "The number of rows for which the condition is true.")
@SqlFunction(value = "sum(T) -> BIGINT, DECIMAL(p + 10, s), an interval or DOUBLE", doc = "The sum.")
@SqlFunction(value = "try_sum(T) -> as sum", doc = "The sum, or NULL if it overflows.")
@SqlFunction(value = "avg mean(T) -> DECIMAL(p + 4, s + 4), an interval or DOUBLE", doc = "The mean.")
@SqlFunction(value = "try_avg(T) -> as avg", doc = "The mean, or NULL if it or the sum overflows.")
@SqlFunction(value = "min(T) -> T", doc = "The least value.")
@SqlFunction(value = "max(T) -> T", doc = "The greatest value.")
@SqlFunction(value = "min_by(T, key) -> T", doc = "The value in the row with the least key, or in the k such rows.")
@SqlFunction(value = "max_by(T, key) -> T", doc = "The value in the row with the greatest key, or in the k such rows.")
@SqlFunction(value = "first first_value any_value(T [, ignoreNulls]) -> T", doc = "The value in the first row.")
@SqlFunction(value = "last last_value(T [, ignoreNulls]) -> T", doc = "The value in the last row.")
@SqlFunction(value = "bool_and every(BOOLEAN) -> BOOLEAN", doc = "Whether all values are true.")
@SqlFunction(value = "bool_or any some(BOOLEAN) -> BOOLEAN", doc = "Whether any value is true.")
@SqlFunction(value = "bit_and(INTEGRAL) -> INTEGRAL", doc = "The bits that are set in all values.")
@SqlFunction(value = "bit_or(INTEGRAL) -> INTEGRAL", doc = "The bits that are set in any value.")
@SqlFunction(value = "bit_xor(INTEGRAL) -> INTEGRAL", doc = "The bits that are set in an odd number of values.")
final class BasicAggregates {
    static final List<String> NAMES = List.of("""
            count count_if sum try_sum avg mean try_avg min max min_by max_by first first_value any_value last \
            last_value bool_and every bool_or any some bit_and bit_or bit_xor""".split(" ", -1));

    private static final int SUM_EXTRA_DIGITS = 10;
    private static final int AVERAGE_EXTRA_DIGITS = 4;
    private static final DecimalType COUNT_AS_DECIMAL = new DecimalType(20, 0);

    private BasicAggregates() {}

    static Expr resolve(WrittenAggregate call) {
        return switch (call.name()) {
            case "count" -> count(call);
            case "count_if" ->
                call.where(truth(call))
                        .of(
                                AggregateFunction.COUNT,
                                call.distinct() ? List.of(truth(call)) : List.of(),
                                Primitive.BIGINT);
            case "sum" -> sum(call, call.number(call.only()));
            case "try_sum" -> trySum(call, call.number(call.only()));
            case "avg", "mean" -> average(call, call.number(call.only()));
            case "try_avg" -> tryAverage(call, call.number(call.only()));
            case "min" -> pick(call, AggregateFunction.MIN, call.orderable(call.only()));
            case "max" -> pick(call, AggregateFunction.MAX, call.orderable(call.only()));
            case "min_by" -> byKey(call, AggregateFunction.Pick.MIN_BY);
            case "max_by" -> byKey(call, AggregateFunction.Pick.MAX_BY);
            case "first", "first_value", "any_value" -> byPosition(call, AggregateFunction.Pick.FIRST);
            case "last", "last_value" -> byPosition(call, AggregateFunction.Pick.LAST);
            case "bit_and" -> bits(call.withRepeats(), BitFold.AND);
            case "bit_or" -> bits(call.withRepeats(), BitFold.OR);
            case "bit_xor" -> bits(call, BitFold.XOR);
            case "bool_and", "every" -> pick(call, AggregateFunction.MIN, truth(call));
            default -> pick(call, AggregateFunction.MAX, truth(call));
        };
    }

    static Expr average(WrittenAggregate call, Expr value) {
        DataType type = switch (value.type()) {
            case DecimalType(int precision, int scale) ->
                bounded(precision + AVERAGE_EXTRA_DIGITS, scale + AVERAGE_EXTRA_DIGITS);
            case IntervalType interval -> interval.isYearMonth() ? IntervalType.YEAR_MONTH : IntervalType.DAY_TIME;
            default -> Primitive.DOUBLE;
        };
        return call.of(AggregateFunction.AVG, List.of(value), type);
    }

    private static Expr count(WrittenAggregate call) {
        call.expectArguments(1, Integer.MAX_VALUE);
        List<Expr> mayBeNull = call.distinct()
                ? call.arguments()
                : Lists.filter(
                        call.arguments(),
                        argument -> !(argument instanceof Literal literal && literal.value() != null));
        return call.of(AggregateFunction.COUNT, mayBeNull, Primitive.BIGINT);
    }

    private static Expr sum(WrittenAggregate call, Expr value) {
        DataType type = value.type() instanceof DecimalType(int precision, int scale)
                ? bounded(precision + SUM_EXTRA_DIGITS, scale)
                : value.type().isIntegral() ? Primitive.BIGINT : value.type();
        return call.of(AggregateFunction.SUM, List.of(value), type);
    }

    private static Expr trySum(WrittenAggregate call, Expr value) {
        Expr sum = sum(call, value);
        return value.type().isFloating()
                ? sum
                : call.of(new WideTotal(), List.of(value), WideTotal.finisher(sum.type()));
    }

    private static Expr tryAverage(WrittenAggregate call, Expr value) {
        Expr average = average(call, value);
        if (average.type().isFloating()) {
            return average;
        }
        Expr sum = trySum(call, value);
        Expr count = call.of(AggregateFunction.COUNT, List.of(value), Primitive.BIGINT);
        if (sum.type() instanceof DecimalType total && average.type() instanceof DecimalType result) {
            return new Call(
                    Operators.decimalDivide(total, COUNT_AS_DECIMAL, result).orNull("try_divide"),
                    List.of(sum, Exprs.cast(count, COUNT_AS_DECIMAL)));
        }
        return call.coercion().cast(call.coercion().call("try_divide", List.of(sum, count)), average.type());
    }

    private static Expr byKey(WrittenAggregate call, AggregateFunction function) {
        call.expectArguments(2, 3);
        if (call.arguments().size() == 3) {
            return CollectingAggregates.extremes(call, function == AggregateFunction.Pick.MIN_BY);
        }
        return call.withRepeats()
                .of(
                        function,
                        List.of(call.argument(0), call.orderable(call.argument(1))),
                        call.argument(0).type());
    }

    private static Expr byPosition(WrittenAggregate call, AggregateFunction function) {
        call.expectArguments(1, 2);
        Expr value = call.argument(0);
        boolean ignoresNulls = call.arguments().size() == 2 && call.checkFlag(1);
        return pick(ignoresNulls ? call.where(Predicates.isNotNull(value)) : call, function, value);
    }

    private static Expr bits(WrittenAggregate call, BitFold fold) {
        Expr value = call.integer(call.only());
        return call.of(fold, List.of(value), fold.finisher(value.type()));
    }

    private static Expr pick(WrittenAggregate call, AggregateFunction function, Expr value) {
        return call.withRepeats().of(function, List.of(value), value.type());
    }

    private static Expr truth(WrittenAggregate call) {
        return call.cast(call.only(), Primitive.BOOLEAN);
    }

    private static DecimalType bounded(int precision, int scale) {
        return new DecimalType(
                Math.min(precision, DecimalType.MAX_PRECISION), Math.min(scale, DecimalType.MAX_PRECISION));
    }
}
