package dev.ingot.planner.optimizer.lowering;

import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.AggregateFunction;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.WindowCall;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.GroupingSets;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Window;
import dev.ingot.planner.tree.Lists;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What [Aggregate] and [GroupingSets] have in common, for the rules that treat them alike.
public record Aggregation(Plan input, List<Assignment> keys, List<AggregateCall> calls) {
    public static @Nullable Aggregation of(Plan plan) {
        return switch (plan) {
            case Aggregate aggregate -> new Aggregation(aggregate.input(), aggregate.keys(), aggregate.calls());
            case GroupingSets sets -> new Aggregation(sets.input(), sets.keys(), sets.calls());
            default -> null;
        };
    }

    /// The aggregates of a window as the analyzer makes it, which all have one frame.
    public static Aggregation over(Window window) {
        return new Aggregation(window.input(), List.of(), Lists.map(window.folds(), WindowCall.Fold::call));
    }

    /// An operator of the same kind as `original`, made of these parts.
    public Plan inPlaceOf(Plan original) {
        if (original instanceof Window window) {
            List<WindowCall.Fold> folds = window.folds();
            return new Window(
                    input,
                    window.spec(),
                    Lists.concat(
                            Lists.filter(window.calls(), call -> !folds.contains(call)),
                            Lists.map(
                                    calls,
                                    call -> new WindowCall.Fold(
                                            call, folds.getFirst().frame()))));
        }
        return original instanceof GroupingSets sets
                ? new GroupingSets(input, keys, sets.sets(), sets.groupingId(), calls)
                : new Aggregate(input, keys, calls, ((Aggregate) original).partial());
    }

    /// The values of an aggregate's output columns after an outer join, with zero for the counts of a missing group.
    public static List<Expr> withZeroCounts(Aggregate aggregate, List<? extends Expr> values) {
        List<Expr> patched = new ArrayList<>(values);
        for (int call = 0; call < aggregate.calls().size(); call++) {
            if (aggregate.calls().get(call).function() == AggregateFunction.COUNT) {
                int column = aggregate.keys().size() + call;
                patched.set(column, Exprs.zeroIfNull(values.get(column)));
            }
        }
        return patched;
    }

    /// The same aggregate under other output attributes, so that a projection above can take over its own.
    public static Aggregate withFreshOutput(Aggregate aggregate, AttributeIds ids) {
        return new Aggregate(
                aggregate.input(),
                Lists.map(aggregate.keys(), key -> new Assignment(ids.freshFor(key.target()), key.value())),
                Lists.map(aggregate.calls(), call -> call.withTarget(ids.freshFor(call.target()))));
    }
}
