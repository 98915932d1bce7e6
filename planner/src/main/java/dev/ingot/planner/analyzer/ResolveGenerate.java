package dev.ingot.planner.analyzer;

import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.unresolved.UnresolvedLateralView;
import java.util.List;
import java.util.Optional;

/// Resolves a LATERAL VIEW.
final class ResolveGenerate extends AnalyzerRule implements Rule<UnresolvedLateralView> {
    @Override
    public Optional<Plan> rewrite(UnresolvedLateralView view, PlannerContext context) {
        if (!(view.input() instanceof Resolved input)) {
            return Optional.empty();
        }
        ExpressionResolver resolver =
                new ExpressionResolver(input.environment(), List.of(input.scope()), Clause.TABLE_FUNCTION);
        return Optional.of(GeneratorCall.resolve(view.call(), view.outer(), view.columns(), resolver)
                .after(input, view.table()));
    }
}
