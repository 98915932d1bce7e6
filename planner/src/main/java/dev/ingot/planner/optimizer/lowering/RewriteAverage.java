package dev.ingot.planner.optimizer.lowering;

import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.AggregateFunction;
import dev.ingot.planner.expr.Arithmetic;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Window;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.function.ArithmeticOp;
import dev.ingot.runtime.function.Operators;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.Primitive;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// Computes an average as a sum over a count, both of which merge. The count is zero only when the sum is NULL, so the
/// division is never by zero.
public final class RewriteAverage implements Rule<Plan> {
    /// Spark gives the sum of decimals this many more digits than its argument.
    private static final int SUM_DIGITS = 10;

    private static final DecimalType COUNT_AS_DECIMAL = new DecimalType(20, 0);

    @Override
    public boolean mandatory() {
        return true;
    }

    @Override
    public Optional<Plan> rewrite(Plan plan, PlannerContext context) {
        Aggregation aggregation = plan instanceof Window window ? Aggregation.over(window) : Aggregation.of(plan);
        if (aggregation == null || !Lists.any(aggregation.calls(), call -> call.function() == AggregateFunction.AVG)) {
            return Optional.empty();
        }

        List<AggregateCall> calls = new ArrayList<>();
        List<Assignment> averages = new ArrayList<>();
        for (AggregateCall call : aggregation.calls()) {
            if (call.function() != AggregateFunction.AVG) {
                calls.add(call);
                continue;
            }

            Attribute sum = context.ids()
                    .fresh("sum", sumType(call.arguments().getFirst().type()));
            Attribute count = context.ids().fresh("count", Primitive.BIGINT);
            calls.add(new AggregateCall(sum, AggregateFunction.SUM, call.arguments(), call.distinct(), call.filter()));
            calls.add(new AggregateCall(
                    count, AggregateFunction.COUNT, call.arguments(), call.distinct(), call.filter()));
            averages.add(new Assignment(
                    call.target(),
                    divide(sum, count, call.target().type(), context.settings().timeZone())));
        }

        return Optional.of(Plans.restore(
                new Aggregation(aggregation.input(), aggregation.keys(), calls).inPlaceOf(plan),
                plan.output(),
                averages));
    }

    private static DataType sumType(DataType argument) {
        return switch (argument) {
            case DecimalType(int precision, int scale) ->
                new DecimalType(Math.min(precision + SUM_DIGITS, DecimalType.MAX_PRECISION), scale);
            case Primitive.BIGINT -> new DecimalType(DecimalType.MAX_PRECISION, 0);
            case Primitive.TINYINT, Primitive.SMALLINT, Primitive.INT -> Primitive.BIGINT;
            case Primitive.FLOAT -> Primitive.DOUBLE;
            default -> argument;
        };
    }

    /// The average of this type, given a count that is not zero unless the sum is NULL.
    public static Expr divide(Expr sum, Expr count, DataType result, ZoneId zone) {
        if (sum.type() instanceof DecimalType total && result instanceof DecimalType average) {
            return new Arithmetic(
                    ArithmeticOp.DIVIDE,
                    sum,
                    Exprs.cast(count, COUNT_AS_DECIMAL),
                    Operators.decimalDivide(total, COUNT_AS_DECIMAL, average));
        }
        if (result instanceof IntervalType) {
            return Exprs.cast(Exprs.call("/", List.of(sum, count), zone), result);
        }
        return Exprs.arithmetic(
                ArithmeticOp.DIVIDE, Exprs.cast(sum, Primitive.DOUBLE), Exprs.cast(count, Primitive.DOUBLE));
    }
}
