package dev.ingot.planner.optimizer.pushdown;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.plan.Failures;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import java.util.List;
import java.util.Optional;

/// Makes a filter part of an inner join's condition, after what is already there. For another kind of join, moves the
/// conjuncts on the side that is never padded with NULLs to that side.
public final class PushPredicateThroughJoin implements Rule<Filter> {
    @Override
    public Optional<Plan> rewrite(Filter filter, PlannerContext context) {
        if (!(filter.input() instanceof Join join)) {
            return Optional.empty();
        }
        return switch (join.type()) {
            case INNER ->
                FilterPush.push(
                        filter, _ -> true, moved -> join.withCondition(Predicates.and(join.condition(), moved)));
            case LEFT_OUTER, MARK, SINGLE -> {
                List<Attribute> left = join.left().output();
                yield FilterPush.push(
                        filter,
                        conjunct -> conjunct.readsOnly(left),
                        moved -> join.withInputs(new Filter(join.left(), moved), join.right()));
            }
            case RIGHT_OUTER -> {
                List<Attribute> right = join.right().output();
                yield FilterPush.push(
                        filter,
                        conjunct -> conjunct.readsOnly(right),
                        moved -> join.withInputs(join.left(), new Filter(join.right(), moved)));
            }
            case LEFT_SEMI, LEFT_ANTI ->
                FilterPush.push(
                        filter,
                        conjunct -> !Failures.canFail(conjunct, join),
                        moved -> join.withInputs(new Filter(join.left(), moved), join.right()));
            case FULL_OUTER -> Optional.empty();
        };
    }
}
