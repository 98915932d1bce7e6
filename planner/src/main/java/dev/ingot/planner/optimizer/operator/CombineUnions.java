package dev.ingot.planner.optimizer.operator;

import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Union;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import java.util.List;
import java.util.Optional;

/// Flattens a union of unions.
public final class CombineUnions implements Rule<Union> {
    @Override
    public Optional<Plan> rewrite(Union union, PlannerContext context) {
        return Lists.any(union.inputs(), Union.class::isInstance)
                ? Optional.of(new Union(branches(union), union.output()))
                : Optional.empty();
    }

    private static List<Plan> branches(Plan plan) {
        return plan instanceof Union union ? Lists.flatMap(union.inputs(), CombineUnions::branches) : List.of(plan);
    }
}
