package dev.ingot.planner.optimizer.operator;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.expr.Subquery;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.PlanCopier;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.Shared;
import dev.ingot.planner.tree.Lists;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/// Puts the definitions of shared subplans in the place of their uses.
final class Inlining {
    private final Predicate<Shared> shouldInline;
    private final AttributeIds ids;
    private final Map<Integer, Plan> definitions = new HashMap<>();

    /// @param shouldInline sees a use whose definition has already had its own uses inlined
    Inlining(Predicate<Shared> shouldInline, AttributeIds ids) {
        this.shouldInline = shouldInline;
        this.ids = ids;
    }

    /// How many uses each shared subplan has, by id.
    static Map<Integer, Integer> countUses(Plan plan) {
        Map<Integer, Integer> uses = new HashMap<>();
        Plans.forEachOperator(plan, operator -> {
            if (operator instanceof Shared shared) {
                uses.merge(shared.id(), 1, Integer::sum);
            }
        });
        return uses;
    }

    @SuppressWarnings("ReferenceEquality") // an unchanged plan is the very same object
    Plan inline(Plan plan) {
        if (!(plan instanceof Shared shared)) {
            return Plans.mapExpressions(
                    plan.mapChildren(this::inline),
                    root -> root.transformUp(
                            node -> node instanceof Subquery subquery ? subquery.mapPlan(this::inline) : node));
        }
        Plan definition = definitions.get(shared.id());
        if (definition == null) {
            definition = inline(shared.definition());
            definitions.put(shared.id(), definition);
        }
        Shared use = shared.withDefinition(definition);
        if (!shouldInline.test(use)) {
            return use;
        }
        Plan copy = PlanCopier.copy(definition, ids);
        return new Project(copy, Assignment.zip(use.output(), Lists.map(use.columns(), copy.output()::get)));
    }
}
