package dev.ingot.planner.optimizer.operator;

import dev.ingot.planner.expr.Coalesce;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.IsNull;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.NullSafeEqual;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.plan.Failures;
import dev.ingot.planner.plan.Nullability;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import java.util.Optional;

/// Drops the handling of NULL from expressions over columns that have none.
public final class SimplifyNullChecks implements Rule<Plan> {
    @Override
    @SuppressWarnings("ReferenceEquality") // an unchanged plan is the very same object
    public Optional<Plan> rewrite(Plan plan, PlannerContext context) {
        Plan simplified = Plans.mapExpressions(plan, root -> root.transformUp(node -> simplify(node, plan)));
        return simplified == plan ? Optional.empty() : Optional.of(simplified);
    }

    private static Expr simplify(Expr expr, Plan operator) {
        return switch (expr) {
            case IsNull(Expr operand)
            when isNeverNull(operand, operator) && !Failures.canFail(operand, operator) -> Literal.FALSE;
            case Coalesce(var operands) when isNeverNull(operands.getFirst(), operator) -> operands.getFirst();
            case NullSafeEqual(Expr left, Expr right)
            when isNeverNull(left, operator) && isNeverNull(right, operator) -> Predicates.equal(left, right);
            default -> expr;
        };
    }

    private static boolean isNeverNull(Expr expr, Plan operator) {
        return !Nullability.canBeNull(
                expr, column -> Lists.all(operator.children(), input -> Nullability.canBeNull(column, input)));
    }
}
