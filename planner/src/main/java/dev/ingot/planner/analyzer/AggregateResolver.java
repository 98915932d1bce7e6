package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.AggregateFunction;
import dev.ingot.planner.expr.And;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.Primitive;
import java.util.List;
import java.util.Set;

/// Resolves one call of an aggregate, with Spark's result type.
final class AggregateResolver {
    static final Set<String> NAMES = Set.of(
            "count",
            "sum",
            "avg",
            "mean",
            "min",
            "max",
            "any_value",
            "count_if",
            "bool_and",
            "every",
            "bool_or",
            "any",
            "some");

    private static final SqlState RANDOM_ARGUMENT = new SqlState("42845");
    private static final int SUM_EXTRA_DIGITS = 10;
    private static final int AVERAGE_EXTRA_DIGITS = 4;

    private final UnresolvedFunction call;
    private final Environment environment;
    private final List<Expr> arguments;
    private final Expr filter;

    AggregateResolver(ExpressionResolver around, UnresolvedFunction call) {
        this.call = call;
        this.environment = around.environment();
        this.arguments = around.forRows(Clause.AGGREGATE).resolveAll(call.arguments());
        this.filter = call.filter() == null
                ? Literal.TRUE
                : around.forRows(Clause.AGGREGATE_FILTER).condition(call.filter(), call.span());
        refuseOuterAggregate();
        around.clause().checkAllowsAggregates();
        if (!Lists.all(arguments, Expr::isDeterministic)) {
            throw new QueryException(RANDOM_ARGUMENT, "the arguments of an aggregate cannot be random")
                    .withHint("give the value a name in a subquery");
        }
        if (!filter.isDeterministic()) {
            throw new QueryException(AnalysisErrors.MISPLACED_AGGREGATE, "the FILTER of an aggregate cannot be random")
                    .withHint("give the value a name in a subquery");
        }
    }

    Expr resolve() {
        return switch (call.name()) {
            case "count" -> count();
            case "sum" -> sum(number());
            case "avg", "mean" -> average(number());
            case "min" -> ofAnyRow(AggregateFunction.MIN, only(), filter);
            case "max" -> ofAnyRow(AggregateFunction.MAX, only(), filter);
            case "any_value" -> anyValue();
            case "count_if" ->
                new AggregateExpression(
                        AggregateFunction.COUNT,
                        call.distinct() ? List.of(truth()) : List.of(),
                        call.distinct(),
                        Predicates.and(filter, truth()),
                        Primitive.BIGINT);
            case "bool_and", "every" -> ofAnyRow(AggregateFunction.MIN, truth(), filter);
            default -> ofAnyRow(AggregateFunction.MAX, truth(), filter);
        };
    }

    /// By SQL's rules, an aggregate of nothing but outer columns belongs to the outer query.
    private void refuseOuterAggregate() {
        OuterScope outer = environment.outer();
        if (outer != null) {
            Set<Attribute> read = new And(Lists.concat(arguments, List.of(filter))).references();
            if (!read.isEmpty() && outer.references().containsAll(read)) {
                throw QueryException.unsupported("an aggregate of an outer query's columns inside a subquery");
            }
        }
    }

    private Expr count() {
        AnalysisErrors.checkArgumentCount(call.name(), arguments.size(), 1, Integer.MAX_VALUE);
        List<Expr> mayBeNull = call.distinct()
                ? arguments
                : Lists.filter(
                        arguments, argument -> !(argument instanceof Literal literal && literal.value() != null));
        return new AggregateExpression(AggregateFunction.COUNT, mayBeNull, call.distinct(), filter, Primitive.BIGINT);
    }

    private Expr sum(Expr value) {
        DataType type = value.type() instanceof DecimalType(int precision, int scale)
                ? bounded(precision + SUM_EXTRA_DIGITS, scale)
                : value.type().isIntegral() ? Primitive.BIGINT : value.type();
        return new AggregateExpression(AggregateFunction.SUM, List.of(value), call.distinct(), filter, type);
    }

    private Expr average(Expr value) {
        DataType type = switch (value.type()) {
            case DecimalType(int precision, int scale) ->
                bounded(precision + AVERAGE_EXTRA_DIGITS, scale + AVERAGE_EXTRA_DIGITS);
            case IntervalType interval -> interval.isYearMonth() ? IntervalType.YEAR_MONTH : IntervalType.DAY_TIME;
            default -> Primitive.DOUBLE;
        };
        return new AggregateExpression(AggregateFunction.AVG, List.of(value), call.distinct(), filter, type);
    }

    private Expr anyValue() {
        AnalysisErrors.checkArgumentCount(call.name(), arguments.size(), 1, 2);
        Expr value = arguments.getFirst();
        Literal ignoresNulls = arguments.size() == 1 ? Literal.FALSE : ConstantValues.of(arguments.get(1));
        if (Literal.FALSE.equals(ignoresNulls)) {
            return ofAnyRow(AggregateFunction.ANY_VALUE, value, filter);
        }
        if (!Literal.TRUE.equals(ignoresNulls)) {
            throw new QueryException(SqlState.TYPE_MISMATCH, "argument 2 of any_value must be TRUE or FALSE");
        }
        return ofAnyRow(AggregateFunction.MIN, value, filter);
    }

    /// An aggregate that picks a value, and so is the same with DISTINCT and without.
    private static Expr ofAnyRow(AggregateFunction function, Expr value, Expr filter) {
        return new AggregateExpression(function, List.of(value), false, filter, value.type());
    }

    private Expr only() {
        AnalysisErrors.checkArgumentCount(call.name(), arguments.size(), 1, 1);
        return arguments.getFirst();
    }

    private Expr truth() {
        return environment.coercion().implicitCast(call.name(), only(), Primitive.BOOLEAN);
    }

    private Expr number() {
        Expr value = only();
        DataType type = value.type();
        return type.isIntegral() || type instanceof DecimalType || type instanceof IntervalType
                ? value
                : environment.coercion().implicitCast(call.name(), value, Primitive.DOUBLE);
    }

    private static DecimalType bounded(int precision, int scale) {
        return new DecimalType(
                Math.min(precision, DecimalType.MAX_PRECISION), Math.min(scale, DecimalType.MAX_PRECISION));
    }
}
