package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.plan.AnalysisPlan;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.unresolved.UnresolvedPlan;
import java.util.function.Function;

/// An unresolved operator without inputs, and the environment to resolve it in. Rules hold no state, so this is how
/// the environment reaches them; [Resolved] then carries it upwards.
record PendingRelation(Plan relation, Environment environment) implements UnresolvedPlan {
    @Override
    public String describe(Function<Expr, String> printer) {
        return ((AnalysisPlan) relation).describe(printer);
    }
}
