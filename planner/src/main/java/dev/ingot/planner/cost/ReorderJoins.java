package dev.ingot.planner.cost;

import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.rule.Pass;
import dev.ingot.planner.rule.PlannerContext;

/// Puts each tree of joins into its cheapest order, counting what runtime filters will drop. [JoinRegion] says which
/// orders are sound.
public final class ReorderJoins implements Pass {
    @Override
    public Plan rewrite(Plan plan, PlannerContext context) {
        return Definitions.rewriteEach(plan, root -> reorder(root, CostModel.of(context)));
    }

    /// Leaves shared definitions as they are.
    public static Plan reorder(Plan plan, CostModel model) {
        if (!JoinRegion.startsAt(plan) || !hasTwoJoins(plan)) {
            return plan.mapChildren(child -> reorder(child, model));
        }
        JoinGraph graph = new JoinGraph(new JoinRegion(plan, input -> reorder(input, model)), model);
        JoinGraph.Candidate best = ExhaustiveJoinOrder.find(graph).orElseGet(() -> GreedyJoinOrder.find(graph));
        return Plans.select(best.plan(), plan.output());
    }

    /// A lone join has nothing to choose but its build side, which is chosen later.
    private static boolean hasTwoJoins(Plan region) {
        return region instanceof Join join
                ? JoinRegion.startsAt(join.left()) || JoinRegion.startsAt(join.right())
                : hasTwoJoins(region.children().getFirst());
    }
}
