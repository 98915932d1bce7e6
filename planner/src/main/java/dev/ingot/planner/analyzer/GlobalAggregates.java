package dev.ingot.planner.analyzer;

import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import java.util.List;
import java.util.Optional;

/// A select list with an aggregate and no GROUP BY makes one group of all rows.
final class GlobalAggregates extends AnalyzerRule implements Rule<QueryBlock> {
    static final QueryBlock.Grouping ONE_GROUP = new QueryBlock.Grouping(List.of(), List.of());

    @Override
    public Optional<Plan> rewrite(QueryBlock block, PlannerContext context) {
        return block.grouping() == null && Lists.any(block.items(), item -> AggregateExpression.isIn(item.value()))
                ? Optional.of(block.groupedBy(ONE_GROUP))
                : Optional.empty();
    }
}
