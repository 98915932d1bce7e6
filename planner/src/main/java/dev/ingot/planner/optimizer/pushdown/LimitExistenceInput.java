package dev.ingot.planner.optimizer.pushdown;

import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.Limit;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.RowBounds;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import java.util.Optional;

/// Reads one row of the right side of a semi, anti or mark join that has no condition: any row matches as well as all.
public final class LimitExistenceInput implements Rule<Join> {
    @Override
    public Optional<Plan> rewrite(Join join, PlannerContext context) {
        return !join.type().outputsRight()
                        && join.condition().equals(Literal.TRUE)
                        && RowBounds.maxRows(join.right()) > 1
                ? Optional.of(join.withInputs(join.left(), new Limit(join.right(), 1, 0)))
                : Optional.empty();
    }
}
