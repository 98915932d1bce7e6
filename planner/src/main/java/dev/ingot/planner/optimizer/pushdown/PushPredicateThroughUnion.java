package dev.ingot.planner.optimizer.pushdown;

import dev.ingot.planner.expr.Substitution;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Union;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import java.util.Optional;

/// Filters each input of a union in place of its result.
public final class PushPredicateThroughUnion implements Rule<Filter> {
    @Override
    public Optional<Plan> rewrite(Filter filter, PlannerContext context) {
        return filter.input() instanceof Union union
                ? FilterPush.push(
                        filter,
                        _ -> true,
                        moved -> union.mapChildren(input -> new Filter(
                                input,
                                Substitution.of(union.output(), input.output()).apply(moved))))
                : Optional.empty();
    }
}
