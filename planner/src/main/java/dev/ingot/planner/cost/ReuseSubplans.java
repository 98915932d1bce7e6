package dev.ingot.planner.cost;

import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.Scan;
import dev.ingot.planner.rule.Pass;
import dev.ingot.planner.rule.PlannerContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Computes identical subplans once, where that is cheaper. Often it is not: the rows have to be kept, and no use's
/// runtime filters can reach a subplan that other uses read too.
final class ReuseSubplans implements Pass {
    @Override
    public Plan rewrite(Plan plan, PlannerContext context) {
        return Definitions.rewriteEach(plan, root -> reuse(root, context));
    }

    private static Plan reuse(Plan plan, PlannerContext context) {
        CostModel model = CostModel.of(context);
        Map<Integer, List<Plan>> alike = new LinkedHashMap<>();
        collect(plan, alike);
        Plan current = plan;
        // Larger subplans come first. Once one is shared, those within it are no longer found.
        for (List<Plan> candidates : List.copyOf(alike.values()).reversed()) {
            if (candidates.size() > 1 && model.cost(candidates.getFirst()) > Costs.STAGE) {
                for (Twins twins : Twins.among(candidates, context.ids())) {
                    current = model.improve(
                                    current, twins.shareIn(current).stream().toList())
                            .orElse(current);
                }
            }
        }
        return current;
    }

    /// Files subplans, inputs first, under a hash of their operators and tables, which it returns.
    private static int collect(Plan plan, Map<Integer, List<Plan>> alike) {
        if (plan instanceof Project project) {
            return collect(project.input(), alike);
        }
        int hash = (plan instanceof Scan scan ? scan.name() : plan.getClass().getName()).hashCode();
        for (Plan input : plan.children()) {
            hash = 31 * hash + collect(input, alike);
        }
        if (plan instanceof Aggregate || plan instanceof Join || plan instanceof Filter) {
            alike.computeIfAbsent(hash, _ -> new ArrayList<>()).add(plan);
        }
        return hash;
    }
}
