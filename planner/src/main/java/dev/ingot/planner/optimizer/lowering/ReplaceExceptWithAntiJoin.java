package dev.ingot.planner.optimizer.lowering;

import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.SetOperation;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import java.util.List;
import java.util.Optional;

/// EXCEPT is the distinct rows of the left input that have no equal on the right, NULLs being equal.
public final class ReplaceExceptWithAntiJoin implements Rule<SetOperation> {
    @Override
    public boolean mandatory() {
        return true;
    }

    @Override
    public Optional<Plan> rewrite(SetOperation plan, PlannerContext context) {
        return plan.kind() == SetOperation.Kind.EXCEPT && !plan.all()
                ? Optional.of(Plans.distinct(SetJoins.join(plan, JoinType.LEFT_ANTI), plan.output(), List.of()))
                : Optional.empty();
    }
}
