package dev.ingot.planner.optimizer.operator;

import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Shared;
import dev.ingot.planner.rule.Pass;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.runtime.error.QueryException;
import java.util.Map;

/// Inlines a shared subplan that reads the columns of an outer query, since it has no one result to share.
public final class InlineCorrelatedCTE implements Pass {
    @Override
    public boolean mandatory() {
        return true;
    }

    @Override
    public Plan rewrite(Plan plan, PlannerContext context) {
        Map<Integer, Integer> uses = Inlining.countUses(plan);
        return uses.isEmpty() ? plan : new Inlining(use -> isCorrelated(use, uses), context.ids()).inline(plan);
    }

    private static boolean isCorrelated(Shared use, Map<Integer, Integer> uses) {
        if (Plans.outerReferences(use.definition()).isEmpty()) {
            return false;
        }
        if (uses.getOrDefault(use.id(), 0) > 1 && !Plans.isDeterministic(use.definition())) {
            throw QueryException.unsupported(
                    "a common table expression that is correlated, nondeterministic and used twice");
        }
        return true;
    }
}
