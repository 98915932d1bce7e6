package dev.ingot.planner.optimizer.lowering;

import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.AggregateFunction;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.expr.Comparison;
import dev.ingot.planner.expr.ExactNumbers;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import java.util.List;
import java.util.Locale;

/// An aggregate call as two: `partials` over finer groups, and `merge` over those.
///
/// @param result the original call's value, given that of `merge`
public record SplitCall(List<AggregateCall> partials, AggregateCall merge, Assignment result) {
    /// Splits a call that is not DISTINCT, and that [RewriteAverage] and [LowerAggregateStates] have seen.
    public static SplitCall of(AggregateCall call, AttributeIds ids) {
        Attribute target = call.target();
        Attribute partial = ids.fresh("partial_" + call.function().name().toLowerCase(Locale.ROOT), partialType(call));
        List<AggregateCall> partials = List.of(call.withTarget(partial));
        AggregateFunction function = call.function();
        if (function instanceof AggregateFunction.Stateful state) {
            AggregateFunction merge = state.unfinished(AggregateFunction.Stateful.Input.STATES);
            return new SplitCall(
                    partials, new AggregateCall(target, merge, List.of(partial)), Assignment.identity(target));
        }
        if (!(function instanceof AggregateFunction.Basic basic)) {
            Expr key = call.arguments().getLast();
            Attribute best = ids.fresh("best", key.type());
            AggregateFunction extreme =
                    function == AggregateFunction.Pick.MIN_BY ? AggregateFunction.MIN : AggregateFunction.MAX;
            return new SplitCall(
                    List.of(partials.getFirst(), new AggregateCall(best, extreme, List.of(key), false, call.filter())),
                    new AggregateCall(target, function, List.of(partial, best)),
                    Assignment.identity(target));
        }
        return switch (basic) {
            case COUNT -> {
                Attribute total = ids.fresh("count", Primitive.BIGINT);
                yield new SplitCall(
                        partials,
                        new AggregateCall(total, AggregateFunction.SUM, List.of(partial)),
                        new Assignment(target, Exprs.zeroIfNull(total)));
            }
            case SUM, MIN, MAX ->
                new SplitCall(
                        partials,
                        new AggregateCall(target, call.function(), List.of(partial)),
                        Assignment.identity(target));
            case ANY_VALUE -> {
                // A finer group in which no row passed the filter has no value to offer.
                Attribute rows = ids.fresh("rows", Primitive.BIGINT);
                AggregateCall count = new AggregateCall(rows, AggregateFunction.COUNT, List.of(), false, call.filter());
                Expr hasRows = new Comparison(CompareOp.GREATER, rows, Exprs.bigint(0));
                yield new SplitCall(
                        Lists.concat(partials, List.of(count)),
                        new AggregateCall(target, call.function(), List.of(partial), false, hasRows),
                        Assignment.identity(target));
            }
            case AVG -> throw new IllegalArgumentException("an average must be rewritten before it is split");
        };
    }

    /// A part of a sum may overflow where the whole does not.
    private static DataType partialType(AggregateCall call) {
        DataType type = call.target().type();
        return call.function() == AggregateFunction.SUM && ExactNumbers.isExact(type)
                ? new DecimalType(DecimalType.MAX_PRECISION, ExactNumbers.scale(type))
                : type;
    }
}
