package dev.ingot.planner.optimizer.pushdown;

import dev.ingot.planner.plan.Limit;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import java.util.Optional;

/// Merges two limits into one that keeps the rows that both would.
public final class CombineLimits implements Rule<Limit> {
    @Override
    public Optional<Plan> rewrite(Limit upper, PlannerContext context) {
        if (!(upper.input() instanceof Limit lower) || upper.offset() > Long.MAX_VALUE - lower.offset()) {
            return Optional.empty();
        }
        long left = lower.count() == Long.MAX_VALUE ? Long.MAX_VALUE : Math.max(0, lower.count() - upper.offset());
        return Optional.of(new Limit(lower.input(), Math.min(upper.count(), left), lower.offset() + upper.offset()));
    }
}
