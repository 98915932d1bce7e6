package dev.ingot.planner.analyzer;

import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.unresolved.UnresolvedSelect;
import java.util.Optional;

/// Resolves the names in a SELECT's clauses, with their ordinals and aliases. [SelectResolver] gives the precedence.
final class ResolveReferences extends AnalyzerRule implements Rule<UnresolvedSelect> {
    @Override
    public Optional<Plan> rewrite(UnresolvedSelect select, PlannerContext context) {
        return select.input() instanceof Resolved input
                ? Optional.of(new SelectResolver(select, input).resolve())
                : Optional.empty();
    }
}
