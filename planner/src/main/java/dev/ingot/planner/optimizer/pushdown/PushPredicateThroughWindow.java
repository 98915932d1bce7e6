package dev.ingot.planner.optimizer.pushdown;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Window;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import java.util.List;
import java.util.Optional;

/// Filters rows before a window when the predicate keeps or drops whole partitions.
public final class PushPredicateThroughWindow implements Rule<Filter> {
    @Override
    public Optional<Plan> rewrite(Filter filter, PlannerContext context) {
        if (!(filter.input() instanceof Window window)) {
            return Optional.empty();
        }
        List<Attribute> columns = window.partitionColumns();
        return FilterPush.push(
                filter, conjunct -> conjunct.readsOnly(columns), moved -> FilterPush.beneath(window, moved));
    }
}
