package dev.ingot.planner.optimizer.pushdown;

import dev.ingot.planner.expr.Equality;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.plan.Failures;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import java.util.List;
import java.util.Optional;

/// Moves an equality such as `a.week = b.week + 1` to the front of a join's condition when ranges prove that it cannot
/// fail. Behind other conjuncts it could not be a key, since they might be its guards.
public final class HoistSafeJoinKeys implements Rule<Join> {
    @Override
    public Optional<Plan> rewrite(Join join, PlannerContext context) {
        if (!join.condition().canFail()) {
            return Optional.empty();
        }
        List<Expr> conjuncts = Predicates.conjuncts(join.condition());
        List<Expr> safe = Lists.filter(
                conjuncts,
                conjunct -> conjunct.canFail()
                        && Equality.between(conjunct, join.right().output()) != null
                        && Failures.isMovable(conjunct, join));
        List<Expr> hoisted = Lists.concat(safe, Lists.filter(conjuncts, conjunct -> !safe.contains(conjunct)));
        return hoisted.equals(conjuncts) ? Optional.empty() : Optional.of(join.withCondition(Predicates.and(hoisted)));
    }
}
