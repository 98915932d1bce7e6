package dev.ingot.planner.analyzer;

import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.unresolved.SubqueryAlias;
import dev.ingot.planner.unresolved.UnresolvedSelect;
import dev.ingot.planner.unresolved.UnresolvedWith;
import dev.ingot.runtime.error.QueryException;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/// Analyzes each CTE once, and then the query that reads them.
final class ResolveWithCte extends AnalyzerRule implements Rule<PendingRelation> {
    @Override
    public Optional<Plan> rewrite(PendingRelation pending, PlannerContext context) {
        if (!(pending.relation() instanceof UnresolvedWith with)) {
            return Optional.empty();
        }
        return Optional.of(
                define(with, pending.environment()).resolve(with.body()).in(pending.environment()));
    }

    /// The environment of the body.
    static Environment define(UnresolvedWith with, Environment around) {
        Environment environment = around;
        Set<String> taken = new HashSet<>();
        for (UnresolvedWith.Definition definition : with.definitions()) {
            SubqueryAlias query = definition.query();
            if (!taken.add(environment.names().key(query.alias()))) {
                throw new QueryException(AnalysisErrors.DUPLICATE_CTE, "WITH defines \"" + query.alias() + "\" twice")
                        .at(query.span());
            }
            Environment before = environment;
            Supplier<Resolved> analysis = with.recursive()
                    ? () -> new RecursiveCte(definition, before).resolve()
                    : () -> before.resolve(withColumnNames(query, query.input()));
            environment = before.with(Cte.of(query.alias(), analysis, before));
        }
        return environment;
    }

    /// `query` under the names that a definition gives its columns, if any.
    static Plan withColumnNames(SubqueryAlias definition, Plan query) {
        return definition.columns().isEmpty()
                ? query
                : UnresolvedSelect.all(definition.withInput(query), definition.span());
    }
}
