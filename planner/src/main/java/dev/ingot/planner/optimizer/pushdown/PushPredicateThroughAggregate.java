package dev.ingot.planner.optimizer.pushdown;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Substitution;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import java.util.List;
import java.util.Optional;

/// Filters rows before grouping when the predicate keeps or drops whole groups. Without keys the aggregate gives a row
/// even for no input, so the filter stays above it. A floating-point key does not count: its group holds both zeros.
public final class PushPredicateThroughAggregate implements Rule<Filter> {
    @Override
    public Optional<Plan> rewrite(Filter filter, PlannerContext context) {
        if (!(filter.input() instanceof Aggregate aggregate) || aggregate.keys().isEmpty()) {
            return Optional.empty();
        }
        List<Assignment> keys = Lists.filter(
                aggregate.keys(),
                key -> key.value().isDeterministic()
                        && !NestedType.contains(key.target().type(), DataType::isFloating));
        List<Attribute> columns = Assignment.targets(keys);
        return FilterPush.push(
                filter,
                conjunct -> conjunct.readsOnly(columns),
                moved -> FilterPush.beneath(aggregate, Substitution.of(keys).apply(moved)));
    }
}
