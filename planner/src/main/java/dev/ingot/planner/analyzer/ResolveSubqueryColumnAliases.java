package dev.ingot.planner.analyzer;

import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.SubqueryAlias;
import dev.ingot.runtime.error.QueryException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// Renames a relation and its columns. Only the scope changes, so nothing of the alias is left in the plan.
final class ResolveSubqueryColumnAliases extends AnalyzerRule implements Rule<SubqueryAlias> {
    @Override
    public Optional<Plan> rewrite(SubqueryAlias alias, PlannerContext context) {
        if (!(alias.input() instanceof Resolved input)) {
            return Optional.empty();
        }
        List<Scope.Field> columns = input.scope().reachedBy(List.of());
        List<String> names = alias.columns().isEmpty() ? Lists.map(columns, Scope.Field::name) : alias.columns();
        if (names.size() != columns.size()) {
            throw new QueryException(
                            AnalysisErrors.ALIAS_COUNT_MISMATCH,
                            "\"" + alias.alias() + "\" names " + names.size() + " columns, but has " + columns.size())
                    .at(alias.span());
        }
        List<Scope.Field> renamed = new ArrayList<>(columns.size());
        for (Scope.Field column : columns) {
            renamed.add(new Scope.Field(alias.alias(), names.get(renamed.size()), column.attribute(), false));
        }
        return Optional.of(input.withFields(renamed));
    }
}
