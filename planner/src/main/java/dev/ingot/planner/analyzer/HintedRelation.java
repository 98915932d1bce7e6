package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.unresolved.UnaryUnresolvedPlan;
import java.util.function.Function;

/// The relation that a join strategy hint names.
record HintedRelation(Plan input, StrategyHint hint) implements UnaryUnresolvedPlan {
    @Override
    public Plan withInput(Plan input) {
        return new HintedRelation(input, hint);
    }

    @Override
    public String describe(Function<Expr, String> printer) {
        return "HintedRelation " + hint;
    }
}
