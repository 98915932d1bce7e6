package dev.ingot.planner.analyzer;

import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.Pass;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.SubqueryAlias;
import dev.ingot.planner.unresolved.UnresolvedHint;
import dev.ingot.planner.unresolved.UnresolvedRelation;
import java.util.List;

/// Moves each hint down to the relations that it names. As in Spark, a hint that is unknown or names nothing is
/// dropped, since hints never change a result.
final class ResolveJoinStrategyHints extends AnalyzerRule implements Pass {
    @Override
    public Plan rewrite(Plan plan, PlannerContext context) {
        return plan.transformUp(node -> node instanceof UnresolvedHint hint ? place(hint) : node);
    }

    private static Plan place(UnresolvedHint hint) {
        StrategyHint strategy = StrategyHint.named(hint.name());
        if (strategy == StrategyHint.NONE) {
            return hint.input();
        }
        return hint.relations().isEmpty()
                ? new HintedRelation(hint.input(), strategy)
                : mark(hint.input(), hint.relations(), strategy);
    }

    private static Plan mark(Plan plan, List<String> relations, StrategyHint strategy) {
        String name = switch (plan) {
            case SubqueryAlias alias -> alias.alias();
            case PendingRelation(UnresolvedRelation relation, var _) ->
                relation.parts().getLast();
            default -> null;
        };
        if (name == null) {
            return plan.mapChildren(child -> mark(child, relations, strategy));
        }
        return Lists.any(relations, name::equalsIgnoreCase) ? new HintedRelation(plan, strategy) : plan;
    }
}
