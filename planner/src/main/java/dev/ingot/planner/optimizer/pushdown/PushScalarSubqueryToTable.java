package dev.ingot.planner.optimizer.pushdown;

import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.plan.Failures;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import java.util.Optional;
import java.util.function.Function;

/// Moves a filter that compares one input of an inner join with an uncorrelated scalar subquery to that input, and the
/// subquery with it. Such a subquery runs once, whichever rows need it, so it fails no more often there.
public final class PushScalarSubqueryToTable implements Rule<Filter> {
    @Override
    public Optional<Plan> rewrite(Filter filter, PlannerContext context) {
        if (!(filter.input() instanceof Join single
                && single.type() == JoinType.SINGLE
                && single.condition().equals(Literal.TRUE)
                && single.left() instanceof Join join
                && join.type() == JoinType.INNER
                && Failures.isMovable(filter.predicate(), single))) {
            return Optional.empty();
        }
        Function<Plan, Plan> filtered = side -> new Filter(single.withInputs(side, single.right()), filter.predicate());
        if (!filter.predicate().readsAny(join.left().output())) {
            return Optional.of(join.withInputs(join.left(), filtered.apply(join.right())));
        }
        return filter.predicate().readsAny(join.right().output())
                ? Optional.empty()
                : Optional.of(
                        Plans.select(join.withInputs(filtered.apply(join.left()), join.right()), filter.output()));
    }
}
