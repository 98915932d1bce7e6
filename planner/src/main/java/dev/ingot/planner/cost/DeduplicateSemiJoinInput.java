package dev.ingot.planner.cost;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import java.util.List;
import java.util.Optional;

/// Drops repeated rows from the right input of a semi, anti or mark join, where that is cheaper. Such a join only asks
/// whether there is a match. INTERSECT and EXCEPT are joins of this kind.
final class DeduplicateSemiJoinInput implements Rule<Join> {
    @Override
    public Optional<Plan> rewrite(Join join, PlannerContext context) {
        if (join.type().outputsRight() || !join.condition().isDeterministic()) {
            return Optional.empty();
        }
        List<Attribute> read =
                Lists.filter(join.right().output(), join.condition().references()::contains);
        if (read.isEmpty() || !Lists.all(read, column -> Dependencies.equalMeansSame(column.type()))) {
            return Optional.empty();
        }
        CostModel model = CostModel.of(context);
        Aggregate distinct = new Aggregate(join.right(), Lists.map(read, Assignment::identity), List.of(), true);
        return model.halves(distinct)
                ? model.improve(join, List.of(join.withChildren(List.of(join.left(), distinct))))
                : Optional.empty();
    }
}
