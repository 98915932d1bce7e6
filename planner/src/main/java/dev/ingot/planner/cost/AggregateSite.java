package dev.ingot.planner.cost;

import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.expr.Substitution;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.tree.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// An aggregate seen through the projections and filters under it: its expressions read `below`, and it groups the
/// rows of `below` that pass `conjuncts`.
record AggregateSite(
        List<Assignment> keys, List<AggregateCall> calls, boolean partial, List<Expr> conjuncts, Plan below) {
    /// Nothing unless the first other operator is of this kind, and all on the way to it is deterministic.
    static Optional<AggregateSite> over(Class<? extends Plan> kind, Aggregate aggregate) {
        List<Plan> between = new ArrayList<>();
        Plan below = aggregate.input();
        while (below instanceof Project || below instanceof Filter) {
            between.add(below);
            below = below.children().getFirst();
        }
        if (!kind.isInstance(below)
                || !Lists.all(Lists.concat(between, List.of(aggregate, below)), AggregateSite::isDeterministic)) {
            return Optional.empty();
        }
        List<Assignment> keys = aggregate.keys();
        List<AggregateCall> calls = aggregate.calls();
        List<Expr> conjuncts = List.of();
        for (Plan operator : between) {
            if (operator instanceof Filter filter) {
                conjuncts = Lists.concat(Predicates.conjuncts(filter.predicate()), conjuncts);
            } else if (operator instanceof Project project
                    && !Lists.all(project.assignments(), Assignment::isIdentity)) {
                Substitution inlining = Substitution.of(project.assignments());
                keys = Lists.map(keys, key -> key.map(inlining));
                calls = Lists.map(calls, call -> call.map(inlining));
                conjuncts = Lists.map(conjuncts, inlining);
            }
        }
        return Optional.of(new AggregateSite(keys, calls, aggregate.partial(), conjuncts, below));
    }

    AggregateSite withCalls(List<AggregateCall> others) {
        return new AggregateSite(keys, others, partial, conjuncts, below);
    }

    static boolean isDeterministic(Plan operator) {
        return Lists.all(Plans.expressions(operator), Expr::isDeterministic);
    }
}
