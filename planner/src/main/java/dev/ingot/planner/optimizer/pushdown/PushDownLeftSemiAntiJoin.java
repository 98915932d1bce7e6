package dev.ingot.planner.optimizer.pushdown;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Equality;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.plan.Failures;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import java.util.List;
import java.util.Optional;

/// Moves a semi or anti join below an inner join, to the input that it tests. It does so only if its condition is
/// nothing but keys: any other has to try each pair, which is best left to the rows that survive the inner join.
public final class PushDownLeftSemiAntiJoin implements Rule<Join> {
    @Override
    public Optional<Plan> rewrite(Join test, PlannerContext context) {
        if ((test.type() != JoinType.LEFT_SEMI && test.type() != JoinType.LEFT_ANTI)
                || !(test.left() instanceof Join join)
                || join.type() != JoinType.INNER) {
            return Optional.empty();
        }
        List<Attribute> tested = test.right().output();
        Expr condition = test.condition();
        if (!Lists.all(Predicates.conjuncts(condition), conjunct -> Equality.between(conjunct, tested) != null)
                || !Failures.isMovable(condition, test)) {
            return Optional.empty();
        }
        if (!condition.readsAny(join.right().output())) {
            return Optional.of(join.withInputs(test.withInputs(join.left(), test.right()), join.right()));
        }
        if (!condition.readsAny(join.left().output())) {
            return Optional.of(join.withInputs(join.left(), test.withInputs(join.right(), test.right())));
        }
        return Optional.empty();
    }
}
