package dev.ingot.planner.cost;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// Groups first by the integer key of a joined table instead of by its strings, which the key determines. The strings
/// are then hashed once for each group rather than for each row, as the groups that agree on them are merged.
final class GroupByTableKeys implements Rule<Aggregate> {
    /// The first grouping must leave at most one row in this many.
    private static final double REDUCTION = 3;

    /// With fewer rows, the second stage costs more than it saves.
    static final double MANY_ROWS = 50_000;

    @Override
    public Optional<Plan> rewrite(Aggregate aggregate, PlannerContext context) {
        Outline input = CostModel.of(context).outline(aggregate.input());
        if (aggregate.partial()
                || input.rows() < MANY_ROWS
                || !Lists.any(aggregate.keys(), key -> Costs.isDearKey(key.value(), input.estimate()))) {
            return Optional.empty();
        }
        return AggregateSite.over(Join.class, aggregate)
                .flatMap(site ->
                        AggregateSplit.of(site, site.below(), AggregateSplit.Passage.WHOLE, List.of(), context.ids()))
                .flatMap(split -> byKeys(split.lower(false), context).map(split::merge));
    }

    private static Optional<Plan> byKeys(Aggregate lower, PlannerContext context) {
        Estimate rows = CostModel.of(context).outline(lower.input()).estimate();
        Dependencies dependencies = new Dependencies(lower.input());
        List<Assignment> kept = new ArrayList<>(lower.keys());
        List<Assignment> added = new ArrayList<>();
        for (Attribute column : lower.input().output()) {
            if (column.type().isIntegral()) {
                Set<Attribute> determined = dependencies.determinedBy(List.of(column));
                List<Assignment> replaced = Lists.filter(
                        kept,
                        key -> key.value().readsOnly(determined)
                                && Dependencies.equalMeansSame(key.value().type()));
                if (Lists.any(replaced, key -> Costs.isDearKey(key.value(), rows))) {
                    kept.removeAll(replaced);
                    added.add(new Assignment(context.ids().fresh(column.name(), column.type()), column));
                }
            }
        }
        kept.addAll(added);
        if (added.isEmpty() || rows.groups(Lists.map(kept, Assignment::value)) * REDUCTION > rows.rows()) {
            return Optional.empty();
        }
        Aggregate widened = new Aggregate(lower.input(), Lists.concat(lower.keys(), added), lower.calls(), false);
        return Optional.of(DropDeterminedGroupKeys.regroup(widened, kept, context));
    }
}
