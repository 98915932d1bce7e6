package dev.ingot.planner.optimizer.pushdown;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.plan.ConjunctSplit;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import java.util.List;
import java.util.Optional;

/// Moves a conjunct of a join's condition that reads one side to that side, unless that side's rows come out even
/// without a match. The join drops rows, so a conjunct that can fail stays.
public final class PushJoinConditionIntoInputs implements Rule<Join> {
    @Override
    public Optional<Plan> rewrite(Join join, PlannerContext context) {
        List<Expr> conjuncts = Predicates.conjuncts(join.condition());
        if (conjuncts.isEmpty()) {
            return Optional.empty();
        }
        ConjunctSplit left = split(conjuncts, join.left(), join, !join.type().keepsUnmatchedLeft());
        ConjunctSplit right =
                split(left.kept(), join.right(), join, !join.type().keepsUnmatchedRight());
        if (right.kept().size() == conjuncts.size()) {
            return Optional.empty();
        }
        return Optional.of(join.withCondition(Predicates.and(right.kept()))
                .withInputs(Plans.filter(join.left(), left.moved()), Plans.filter(join.right(), right.moved())));
    }

    private static ConjunctSplit split(List<Expr> conjuncts, Plan side, Join join, boolean canBeFiltered) {
        List<Attribute> columns = canBeFiltered ? side.output() : List.of();
        return ConjunctSplit.acrossGuard(conjuncts, join, conjunct -> canBeFiltered && conjunct.readsOnly(columns));
    }
}
