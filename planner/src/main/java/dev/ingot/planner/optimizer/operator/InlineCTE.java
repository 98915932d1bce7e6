package dev.ingot.planner.optimizer.operator;

import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Subquery;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.Scan;
import dev.ingot.planner.plan.Values;
import dev.ingot.planner.rule.Pass;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.tree.Lists;
import java.util.Map;

/// Inlines a shared subplan that has one use, or that costs less to repeat than to store: a scan with nothing but
/// plain filters and columns above it. Each use can then take its own predicates.
public final class InlineCTE implements Pass {
    @Override
    public Plan rewrite(Plan plan, PlannerContext context) {
        Map<Integer, Integer> uses = Inlining.countUses(plan);
        return uses.isEmpty()
                ? plan
                : new Inlining(use -> uses.getOrDefault(use.id(), 0) == 1 || isCheap(use.definition()), context.ids())
                        .inline(plan);
    }

    private static boolean isCheap(Plan plan) {
        return switch (plan) {
            case Scan _ -> true;
            case Values _, Project _, Filter _ ->
                Lists.all(Plans.expressions(plan), InlineCTE::isPlain)
                        && Lists.all(plan.children(), InlineCTE::isCheap);
            default -> false;
        };
    }

    private static boolean isPlain(Expr expr) {
        return !expr.exists(node -> node instanceof Call || node instanceof Subquery);
    }
}
