package dev.ingot.planner.analyzer;

import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.Pass;
import dev.ingot.planner.rule.PlannerContext;

/// Drops the names that resolution carried up to the root. Those further down went as their operators were resolved.
final class EliminateSubqueryAliases extends AnalyzerRule implements Pass {
    @Override
    public Plan rewrite(Plan plan, PlannerContext context) {
        return plan instanceof Resolved resolved ? resolved.plan() : plan;
    }
}
