package dev.ingot.planner.optimizer.operator;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.WindowSpec;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.Window;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import java.util.List;
import java.util.Optional;

/// Makes two windows share one sort. They must have the same partitions, and the same order unless one needs none.
/// A projection between them goes above both.
public final class MergeWindows implements Rule<Window> {
    @Override
    public Optional<Plan> rewrite(Window upper, PlannerContext context) {
        Plan below = upper.input() instanceof Project project ? project.input() : upper.input();
        if (!(below instanceof Window lower) || !upper.spec().partitionsAs(lower.spec())) {
            return Optional.empty();
        }
        WindowSpec spec = lower.aggregatesPartitions() ? upper.spec() : lower.spec();
        List<Attribute> columns = lower.input().output();
        if (!(upper.aggregatesPartitions() || upper.spec().order().equals(spec.order()))
                || !Lists.all(Plans.expressions(upper), expr -> expr.readsOnly(columns))) {
            return Optional.empty();
        }
        Plan merged = new Window(lower.input(), spec, Lists.concat(lower.calls(), upper.calls()));
        return Optional.of(
                upper.input() instanceof Project project
                        ? new Project(
                                merged,
                                Lists.concat(project.assignments(), Lists.map(upper.targets(), Assignment::identity)))
                        : merged);
    }
}
