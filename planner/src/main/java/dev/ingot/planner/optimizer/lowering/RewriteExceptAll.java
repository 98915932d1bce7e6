package dev.ingot.planner.optimizer.lowering;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.RowBounds;
import dev.ingot.planner.plan.SetOperation;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.runtime.function.ArithmeticOp;
import dev.ingot.runtime.type.Primitive;
import java.util.Optional;

/// EXCEPT ALL gives each row as many more times as the left input has it than the right.
public final class RewriteExceptAll implements Rule<SetOperation> {
    @Override
    public boolean mandatory() {
        return true;
    }

    @Override
    public Optional<Plan> rewrite(SetOperation plan, PlannerContext context) {
        if (plan.kind() != SetOperation.Kind.EXCEPT || !plan.all()) {
            return Optional.empty();
        }
        Attribute left = context.ids().fresh("left_count", Primitive.BIGINT);
        Attribute right = context.ids().fresh("right_count", Primitive.BIGINT);
        Plan counts = SetJoins.joinCounts(plan, JoinType.LEFT_OUTER, left, right);
        Expr surplus = Exprs.arithmetic(ArithmeticOp.SUBTRACT, left, Exprs.zeroIfNull(right));
        return Optional.of(RowReplication.replicate(
                counts, plan.output(), surplus, RowBounds.maxRows(plan.left()), context.ids()));
    }
}
