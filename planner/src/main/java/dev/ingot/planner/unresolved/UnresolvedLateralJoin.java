package dev.ingot.planner.unresolved;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.plan.Plan;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/// A join whose right side may read the columns of its left. That side is no child, because nothing in it can be looked
/// up until the left is resolved.
public record UnresolvedLateralJoin(UnresolvedJoin join) implements UnaryUnresolvedPlan {
    @Override
    public Plan input() {
        return join.left();
    }

    @Override
    public Plan withInput(Plan input) {
        return new UnresolvedLateralJoin((UnresolvedJoin) join.withChildren(List.of(input, join.right())));
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expr> rewrite) {
        return new UnresolvedLateralJoin((UnresolvedJoin) join.mapExpressions(rewrite));
    }

    @Override
    public List<Plan> innerPlans() {
        return List.of(join.right());
    }

    @Override
    public String describe(Function<Expr, String> printer) {
        return join.describe(printer) + " lateral";
    }
}
