package dev.ingot.planner.optimizer.operator;

import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.AggregateFunction;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.Failures;
import dev.ingot.planner.plan.Nullability;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import java.util.List;
import java.util.Optional;

/// Computes equal aggregate calls once. Counting a value that is never NULL is counting rows, so such calls are equal.
public final class ShareAggregateCalls implements Rule<Aggregate> {
    @Override
    public Optional<Plan> rewrite(Aggregate aggregate, PlannerContext context) {
        Repeats<AggregateCall> calls =
                Repeats.ofCalls(Lists.map(aggregate.calls(), call -> countRows(call, aggregate.input())));
        if (Lists.same(calls.firsts(), aggregate.calls())) {
            return Optional.empty();
        }
        Plan shared = new Aggregate(aggregate.input(), aggregate.keys(), calls.firsts(), aggregate.partial());
        return Optional.of(
                calls.aliases().isEmpty() ? shared : Plans.restore(shared, aggregate.output(), calls.aliases()));
    }

    private static AggregateCall countRows(AggregateCall call, Plan input) {
        boolean countsEveryRow = call.function() == AggregateFunction.COUNT
                && !call.distinct()
                && !call.arguments().isEmpty()
                && Lists.all(
                        call.arguments(),
                        argument -> !Nullability.canBeNull(argument, input) && !Failures.canFail(argument, input));
        return countsEveryRow
                ? new AggregateCall(call.target(), AggregateFunction.COUNT, List.of(), false, call.filter())
                : call;
    }
}
