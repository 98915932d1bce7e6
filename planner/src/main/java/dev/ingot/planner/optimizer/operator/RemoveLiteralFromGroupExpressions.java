package dev.ingot.planner.optimizer.operator;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import java.util.List;
import java.util.Optional;

/// Stops grouping by constants, as long as another key is left: without keys, an empty input would give a row.
public final class RemoveLiteralFromGroupExpressions implements Rule<Aggregate> {
    @Override
    public Optional<Plan> rewrite(Aggregate aggregate, PlannerContext context) {
        List<Assignment> constants = Lists.filter(aggregate.keys(), key -> key.value() instanceof Literal);
        if (constants.isEmpty() || constants.size() == aggregate.keys().size()) {
            return Optional.empty();
        }
        List<Assignment> keys = Lists.filter(aggregate.keys(), key -> !constants.contains(key));
        return Optional.of(Plans.restore(
                new Aggregate(aggregate.input(), keys, aggregate.calls(), aggregate.partial()),
                aggregate.output(),
                constants));
    }
}
