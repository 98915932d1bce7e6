package dev.ingot.planner.cost;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.type.Carrier;
import java.util.Optional;

/// Groups first by the columns from which a string key is computed, if those have few values. The key is then made,
/// hashed and compared once for each of those groups rather than for each row.
final class GroupByOperands implements Rule<Aggregate> {
    /// The first grouping must leave at most one row in this many.
    private static final double REDUCTION = 16;

    @Override
    public Optional<Plan> rewrite(Aggregate aggregate, PlannerContext context) {
        if (aggregate.partial() || !Lists.any(aggregate.keys(), GroupByOperands::isComputedString)) {
            return Optional.empty();
        }
        Estimate input = CostModel.of(context).outline(aggregate.input()).estimate();
        return AggregateSplit.beforeKeys(aggregate, context.ids())
                .filter(split -> input.rows() >= GroupByTableKeys.MANY_ROWS
                        && mostGroups(split.lower(false), input) * REDUCTION <= input.rows())
                .map(split -> split.merge(split.lower(false)));
    }

    private static boolean isComputedString(Assignment key) {
        return !Exprs.isLeaf(key.value()) && key.value().type().carrier() == Carrier.BYTES;
    }

    /// A bound and not a guess, since a column without statistics may well be unique.
    private static double mostGroups(Aggregate lower, Estimate input) {
        double groups = 1;
        for (Assignment key : lower.keys()) {
            groups *= input.of(key.value()).distinct();
        }
        return groups;
    }
}
