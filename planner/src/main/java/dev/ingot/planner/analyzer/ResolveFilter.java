package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.unresolved.UnresolvedFilter;
import java.util.List;
import java.util.Optional;

/// Resolves WHERE.
final class ResolveFilter extends AnalyzerRule implements Rule<UnresolvedFilter> {
    @Override
    public Optional<Plan> rewrite(UnresolvedFilter filter, PlannerContext context) {
        if (!(filter.input() instanceof Resolved input)) {
            return Optional.empty();
        }
        Expr condition = new ExpressionResolver(input.environment(), List.of(input.scope()), Clause.WHERE)
                .condition(filter.condition(), filter.span());
        return Optional.of(input.withPlan(new Filter(input.plan(), condition)));
    }
}
