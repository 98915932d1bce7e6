package dev.ingot.planner.optimizer.lowering;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.RowBounds;
import dev.ingot.planner.plan.SetOperation;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.runtime.type.Primitive;
import java.util.Optional;

/// INTERSECT ALL gives each row as often as the input that has fewer of it.
public final class RewriteIntersectAll implements Rule<SetOperation> {
    @Override
    public boolean mandatory() {
        return true;
    }

    @Override
    public Optional<Plan> rewrite(SetOperation plan, PlannerContext context) {
        if (plan.kind() != SetOperation.Kind.INTERSECT || !plan.all()) {
            return Optional.empty();
        }
        Attribute left = context.ids().fresh("left_count", Primitive.BIGINT);
        Attribute right = context.ids().fresh("right_count", Primitive.BIGINT);
        Plan counts = SetJoins.joinCounts(plan, JoinType.INNER, left, right);
        long maxCount = Math.min(RowBounds.maxRows(plan.left()), RowBounds.maxRows(plan.right()));
        return Optional.of(RowReplication.replicate(
                counts, plan.output(), RowReplication.least(left, right), maxCount, context.ids()));
    }
}
