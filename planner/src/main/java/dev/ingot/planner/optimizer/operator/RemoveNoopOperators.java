package dev.ingot.planner.optimizer.operator;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.plan.Limit;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.RowBounds;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import java.util.Optional;

/// Removes a projection that gives its input's columns as they are, and a limit that its input cannot exceed.
public final class RemoveNoopOperators implements Rule<Plan> {
    @Override
    public Optional<Plan> rewrite(Plan plan, PlannerContext context) {
        return switch (plan) {
            case Project(Plan input, var assignments)
            when Lists.all(assignments, Assignment::isIdentity)
                    && input.output().equals(plan.output()) -> Optional.of(input);
            case Limit(Plan input, long count, long offset)
            when offset == 0 && RowBounds.maxRows(input) <= count -> Optional.of(input);
            default -> Optional.empty();
        };
    }
}
