package dev.ingot.planner.unresolved;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.plan.AnalysisPlan;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/// An operator whose columns are not known yet. Unless it says otherwise it has no inputs and no expressions.
public interface UnresolvedPlan extends AnalysisPlan {
    @Override
    default List<Attribute> output() {
        return List.of();
    }

    @Override
    default List<Plan> children() {
        return List.of();
    }

    @Override
    default Plan withChildren(List<Plan> children) {
        return this;
    }

    @Override
    default Plan mapExpressions(UnaryOperator<Expr> rewrite) {
        return this;
    }

    @Override
    default List<Plan> innerPlans() {
        List<Plan> subqueries = new ArrayList<>();
        for (Expr root : Plans.expressions(this)) {
            root.forEach(node -> {
                if (node instanceof UnresolvedSubquery subquery) {
                    subqueries.add(subquery.plan());
                }
            });
        }
        return subqueries;
    }
}
