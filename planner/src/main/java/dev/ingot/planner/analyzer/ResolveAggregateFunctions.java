package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.SortOrder;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import java.util.List;
import java.util.Optional;

/// Gathers the keys, and the aggregates of the select list, HAVING and ORDER BY, into one operator below them.
final class ResolveAggregateFunctions extends AnalyzerRule implements Rule<QueryBlock> {
    @Override
    public Optional<Plan> rewrite(QueryBlock block, PlannerContext context) {
        if (block.grouping() == null) {
            return Optional.empty();
        }
        AggregateBuilder groups = new AggregateBuilder(block, block.grouping());
        List<Assignment> items = Lists.map(block.items(), groups::readGroups);
        Expr having = groups.readGroups(block.having(), Clause.HAVING);
        List<SortOrder> orderBy =
                Lists.map(block.orderBy(), order -> order.map(key -> groups.readGroups(key, Clause.ORDER_BY)));
        Expr qualify = block.qualify() == null ? null : groups.readGroups(block.qualify(), Clause.QUALIFY);
        return Optional.of(block.over(groups.build(), items, having, qualify, orderBy));
    }
}
