package dev.ingot.planner.cost;

import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.Pass;
import dev.ingot.planner.rule.PlannerContext;

/// Names runtime filters among the rules, so that they can be disabled as a rule is. They exist only in outlines and
/// physical plans, so the logical plan stays as it is.
final class InjectRuntimeFilters implements Pass {
    @Override
    public String name() {
        return CostModel.RUNTIME_FILTERS;
    }

    @Override
    public Plan rewrite(Plan plan, PlannerContext context) {
        return plan;
    }
}
