package dev.ingot.planner.optimizer.pushdown;

import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Sort;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import java.util.Optional;

/// Filters before sorting.
public final class PushPredicateThroughSort implements Rule<Filter> {
    @Override
    public Optional<Plan> rewrite(Filter filter, PlannerContext context) {
        return filter.input() instanceof Sort sort
                ? FilterPush.push(filter, _ -> true, moved -> FilterPush.beneath(sort, moved))
                : Optional.empty();
    }
}
