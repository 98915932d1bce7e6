package dev.ingot.planner.analyzer;

import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.unresolved.SubqueryAlias;
import dev.ingot.planner.unresolved.UnresolvedWith;
import dev.ingot.runtime.error.QueryException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// Analyzes each CTE once, and then the query that reads them.
final class ResolveWithCte extends AnalyzerRule implements Rule<PendingRelation> {
    @Override
    public Optional<Plan> rewrite(PendingRelation pending, PlannerContext context) {
        if (!(pending.relation() instanceof UnresolvedWith(List<SubqueryAlias> definitions, Plan body))) {
            return Optional.empty();
        }
        Environment environment = pending.environment();
        Set<String> taken = new HashSet<>();
        for (SubqueryAlias definition : definitions) {
            if (!taken.add(environment.names().key(definition.alias()))) {
                throw new QueryException(
                                AnalysisErrors.DUPLICATE_CTE, "WITH defines \"" + definition.alias() + "\" twice")
                        .at(definition.span());
            }
            environment = environment.with(Cte.analyze(definition, environment));
        }
        return Optional.of(Resolved.of(environment.analyze(body), null, pending.environment()));
    }
}
