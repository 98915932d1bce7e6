package dev.ingot.planner.optimizer.operator;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Substitution;
import dev.ingot.planner.optimizer.lowering.Aggregation;
import dev.ingot.planner.plan.GroupingSets;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import java.util.Optional;

/// Lets an aggregate read the input of a projection of plain columns. Keys that turn out to be one column become one
/// key, and a projection on top restores the others. Grouping sets decline that, since it would change their ids.
public final class AggregateProjectMerge implements Rule<Plan> {
    @Override
    public Optional<Plan> rewrite(Plan plan, PlannerContext context) {
        if (!(Aggregation.of(plan) instanceof Aggregation(Project project, var keys, var calls))
                || !Lists.all(project.assignments(), assignment -> assignment.value() instanceof Attribute)
                || !Plans.subqueries(plan).isEmpty()) {
            return Optional.empty();
        }
        Substitution remap = Substitution.of(project.assignments());
        Repeats<Assignment> merged = Repeats.ofKeys(Lists.map(keys, key -> key.map(remap)));
        if (plan instanceof GroupingSets && !merged.aliases().isEmpty()) {
            return Optional.empty();
        }
        Plan aggregate = new Aggregation(project.input(), merged.firsts(), Lists.map(calls, call -> call.map(remap)))
                .inPlaceOf(plan);
        return Optional.of(
                merged.aliases().isEmpty() ? aggregate : Plans.restore(aggregate, plan.output(), merged.aliases()));
    }
}
