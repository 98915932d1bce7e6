package dev.ingot.planner.optimizer.pushdown;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import java.util.Optional;

/// Merges two filters into one that tests the lower one's predicate first.
public final class CombineFilters implements Rule<Filter> {
    @Override
    public Optional<Plan> rewrite(Filter filter, PlannerContext context) {
        return filter.input() instanceof Filter(Plan input, Expr earlier)
                ? Optional.of(new Filter(input, Predicates.and(earlier, filter.predicate())))
                : Optional.empty();
    }
}
