package dev.ingot.planner.optimizer.operator;

import dev.ingot.planner.expr.AggregateFunction;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.RowBounds;
import dev.ingot.planner.plan.Sort;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import java.util.Optional;

/// Removes a sort whose order nothing observes: one of at most a row, and one that feeds another sort, a join, or an
/// aggregate whose result cannot depend on the order of its rows.
public final class EliminateSorts implements Rule<Plan> {
    @Override
    @SuppressWarnings("ReferenceEquality") // an unchanged plan is the very same object
    public Optional<Plan> rewrite(Plan plan, PlannerContext context) {
        if (plan instanceof Sort sort && RowBounds.maxRows(sort.input()) <= 1) {
            return Optional.of(sort.input());
        }
        boolean ignoresOrder = switch (plan) {
            case Sort _, Join _ -> true;
            case Aggregate aggregate ->
                Lists.all(aggregate.calls(), call -> call.function() != AggregateFunction.ANY_VALUE);
            default -> false;
        };
        Plan unsorted = ignoresOrder ? plan.mapChildren(EliminateSorts::unsorted) : plan;
        return unsorted == plan || !isDeterministic(plan) ? Optional.empty() : Optional.of(unsorted);
    }

    private static Plan unsorted(Plan plan) {
        return switch (plan) {
            case Sort sort -> sort.input();
            case Project _, Filter _ -> isDeterministic(plan) ? plan.mapChildren(EliminateSorts::unsorted) : plan;
            default -> plan;
        };
    }

    private static boolean isDeterministic(Plan operator) {
        return Lists.all(Plans.expressions(operator), Expr::isDeterministic);
    }
}
