package dev.ingot.planner.optimizer.operator;

import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.Pass;
import dev.ingot.planner.rule.PlannerContext;

/// Stops every operator from producing columns that nothing above it reads. A shared subplan keeps those that any of
/// its uses reads. A projection that only picks columns goes too, so that the operators around it meet.
public final class ColumnPruning implements Pass {
    @Override
    public Plan rewrite(Plan plan, PlannerContext context) {
        return new ColumnPruner().pruneQuery(plan);
    }
}
