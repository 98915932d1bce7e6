package dev.ingot.planner.analyzer;

import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.print.ExprPrinter;
import dev.ingot.planner.rule.Pass;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.unresolved.UnresolvedPlan;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;

/// Names the lowest operator that no rule resolved. Rules report mistakes in the text, so this one is in the engine.
final class CheckAnalysis extends AnalyzerRule implements Pass {
    @Override
    public Plan rewrite(Plan plan, PlannerContext context) {
        return plan.transformUp(node -> {
            if (node instanceof UnresolvedPlan unresolved && !(node instanceof Resolved)) {
                throw new QueryException(
                        SqlState.ENGINE_BUG, "no rule resolved " + unresolved.describe(new ExprPrinter()::print));
            }
            return node;
        });
    }
}
