package dev.ingot.planner.optimizer.operator;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Values;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import java.util.List;
import java.util.Optional;

/// Removes a filter that is always true, and empties one that has a conjunct that never is.
public final class SimplifyFilters implements Rule<Filter> {
    @Override
    public Optional<Plan> rewrite(Filter filter, PlannerContext context) {
        List<Expr> conjuncts = Predicates.conjuncts(filter.predicate());
        if (conjuncts.isEmpty()) {
            return Optional.of(filter.input());
        }
        return Lists.any(conjuncts, Literal.class::isInstance)
                ? Optional.of(new Values(filter.output(), List.of()))
                : Optional.empty();
    }
}
