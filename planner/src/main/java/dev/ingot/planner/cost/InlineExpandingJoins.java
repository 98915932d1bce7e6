package dev.ingot.planner.cost;

import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.Scan;
import dev.ingot.planner.plan.Shared;
import dev.ingot.planner.rule.Pass;
import dev.ingot.planner.rule.PlannerContext;

/// Repeats a shared join at each use if it gives far more rows than it reads. Those rows cost more to keep than to
/// make again, and each use's runtime filters can then reach its tables.
final class InlineExpandingJoins implements Pass {
    private static final double EXPANSION = 2;

    @Override
    public Plan rewrite(Plan plan, PlannerContext context) {
        return Definitions.rewriteEach(
                plan,
                root -> root.transformUp(
                        node -> node instanceof Shared use && expands(use.definition(), CostModel.of(context))
                                ? use.inline(use.definition(), context.ids())
                                : node));
    }

    private static boolean expands(Plan definition, CostModel model) {
        Plan top = definition instanceof Project project ? project.input() : definition;
        if (!(top instanceof Join join
                && isTable(join.left())
                && isTable(join.right())
                && Plans.isDeterministic(definition))) {
            return false;
        }
        return model.outline(join).rows()
                > EXPANSION
                        * (model.outline(join.left()).rows()
                                + model.outline(join.right()).rows());
    }

    private static boolean isTable(Plan plan) {
        return plan instanceof Scan
                || ((plan instanceof Filter || plan instanceof Project)
                        && isTable(plan.children().getFirst()));
    }
}
