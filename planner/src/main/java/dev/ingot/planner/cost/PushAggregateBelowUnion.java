package dev.ingot.planner.cost;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.expr.Substitution;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Union;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/// Partially aggregates each input of a union, where that is cheaper: an input alone may be in key order or have
/// few keys, which the union hides. [AggregateSplit] says why it is sound.
final class PushAggregateBelowUnion implements Rule<Aggregate> {
    @Override
    public Optional<Plan> rewrite(Aggregate aggregate, PlannerContext context) {
        return AggregateSite.over(Union.class, aggregate).flatMap(site -> {
            Union union = (Union) site.below();
            return AggregateSplit.of(site, union, AggregateSplit.Passage.WHOLE, List.of(), context.ids())
                    .map(split -> split.merge(distribute(split.lower(true), union, context.ids())))
                    .flatMap(pushed -> CostModel.of(context).improve(aggregate, List.of(pushed)));
        });
    }

    private static Union distribute(Aggregate lower, Union union, AttributeIds ids) {
        UnaryOperator<Attribute> copy = column -> ids.fresh(column.name(), column.type());
        List<Plan> inputs = Lists.map(union.inputs(), input -> {
            Substitution columns = Substitution.of(union.output(), input.output());
            return new Aggregate(
                    input,
                    Lists.map(
                            lower.keys(), key -> new Assignment(copy.apply(key.target()), columns.apply(key.value()))),
                    Lists.map(lower.calls(), call -> call.map(columns).withTarget(copy.apply(call.target()))),
                    true);
        });
        return new Union(inputs, lower.output());
    }
}
