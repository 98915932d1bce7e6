package dev.ingot.planner.cost;

import dev.ingot.planner.rule.RuleBatch;
import java.util.List;

/// The rewrites that come after the optimizer's own, because they need estimates or a plan in its final shape.
public final class CostBasedRules {
    private CostBasedRules() {}

    public static List<RuleBatch> batches() {
        return List.of(
                RuleBatch.once("Sharing", new InlineExpandingJoins()),
                RuleBatch.once("Group keys", new DropDeterminedGroupKeys(), new RemoveRedundantAggregate()),
                RuleBatch.once("Join order", new ReorderJoins(), new InjectRuntimeFilters()),
                RuleBatch.once("Reuse", new ReuseSubplans()),
                RuleBatch.once("Grouping sets", new SplitOffFinestGrouping()),
                RuleBatch.once(
                        "Early aggregation",
                        new DeduplicateSemiJoinInput(),
                        new PushAggregateBelowJoin(),
                        new PushAggregateBelowUnion(),
                        new PushAggregateBelowExpand()),
                RuleBatch.once("Integer keys", new GroupByTableKeys(), new GroupByOperands()));
    }
}
