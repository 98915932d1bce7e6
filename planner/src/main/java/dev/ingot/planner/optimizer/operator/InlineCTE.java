package dev.ingot.planner.optimizer.operator;

import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.expr.Call;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.Scan;
import dev.ingot.planner.plan.Shared;
import dev.ingot.planner.plan.Values;
import dev.ingot.planner.rule.Pass;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.tree.Lists;
import java.util.HashMap;
import java.util.Map;

/// Inlines a shared subplan that has one use, or that costs less to repeat than to store: a scan with nothing but
/// plain filters and columns above it. Each use can then take its own predicates.
public final class InlineCTE implements Pass {
    @Override
    public Plan rewrite(Plan plan, PlannerContext context) {
        Map<Integer, Integer> uses = new HashMap<>();
        Plans.forEachOperator(plan, operator -> {
            if (operator instanceof Shared shared) {
                uses.merge(shared.id(), 1, Integer::sum);
            }
        });
        Map<Integer, Plan> definitions = new HashMap<>();
        return uses.isEmpty() ? plan : new Inlining(uses, definitions, context.ids()).inline(plan);
    }

    private record Inlining(Map<Integer, Integer> uses, Map<Integer, Plan> definitions, AttributeIds ids) {
        Plan inline(Plan plan) {
            if (!(plan instanceof Shared use)) {
                return plan.mapChildren(this::inline);
            }
            Plan definition = Plans.rewriteOnce(use, definitions, this::inline);
            if (uses.getOrDefault(use.id(), 0) > 1 && !isCheap(definition)) {
                return use.withDefinition(definition);
            }
            return use.inline(definition, ids);
        }
    }

    private static boolean isCheap(Plan plan) {
        return switch (plan) {
            case Scan _ -> true;
            case Values _, Project _, Filter _ ->
                !Lists.any(Plans.expressions(plan), root -> root.exists(Call.class::isInstance))
                        && Lists.all(plan.children(), InlineCTE::isCheap);
            default -> false;
        };
    }
}
