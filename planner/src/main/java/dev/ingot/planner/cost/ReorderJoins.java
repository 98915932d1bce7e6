package dev.ingot.planner.cost;

import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.rule.Pass;
import dev.ingot.planner.rule.PlannerContext;

/// Puts each tree of joins into its cheapest order, counting what runtime filters will drop. [JoinRegion] says which
/// orders are sound.
public final class ReorderJoins implements Pass {
    /// Enough for a chain of 20 inputs, a star of 9 or a clique of 7.
    private static final int FEW_PAIRS = 1500;

    private static final int MOST_PAIRS = 20_000;

    /// A pair may be tried for each this much that the greedy order costs, so that searching takes about a tenth as
    /// long.
    private static final double COST_PER_PAIR = 15_000;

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
        JoinGraph.Candidate best = ExhaustiveJoinOrder.find(graph, FEW_PAIRS).orElseGet(() -> orderMany(graph));
        return Plans.select(best.plan(), plan.output());
    }

    private static JoinGraph.Candidate orderMany(JoinGraph graph) {
        JoinGraph.Candidate greedy = GreedyJoinOrder.find(graph);
        int pairs = (int) Math.min(MOST_PAIRS, greedy.outline().cost() / COST_PER_PAIR);
        return pairs > FEW_PAIRS ? ExhaustiveJoinOrder.find(graph, pairs).orElse(greedy) : greedy;
    }

    /// A lone join has nothing to choose but its build side, which is chosen later.
    private static boolean hasTwoJoins(Plan region) {
        return region instanceof Join join
                ? JoinRegion.startsAt(join.left()) || JoinRegion.startsAt(join.right())
                : hasTwoJoins(region.children().getFirst());
    }
}
