package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedColumn;
import dev.ingot.planner.unresolved.UnresolvedSelect;
import dev.ingot.planner.unresolved.UnresolvedStar;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// Replaces each `*` in a select list with the columns that it stands for.
final class ExpandStar extends AnalyzerRule implements Rule<UnresolvedSelect> {

    @Override
    public Optional<Plan> rewrite(UnresolvedSelect select, PlannerContext context) {
        if (!(select.input() instanceof Resolved input)
                || !Lists.any(select.items(), item -> item.value() instanceof UnresolvedStar)) {
            return Optional.empty();
        }
        List<UnresolvedSelect.Item> items = new ArrayList<>();
        for (UnresolvedSelect.Item item : select.items()) {
            if (item.value() instanceof UnresolvedStar star) {
                items.addAll(items(star, input.scope(), input.environment()));
            } else {
                items.add(item);
            }
        }

        return Optional.of(select.withItems(items));
    }

    static List<UnresolvedSelect.Item> items(UnresolvedStar star, Scope scope, Environment environment) {
        return new NestedStar(star, scope, environment)
                .items()
                .orElseGet(() -> Lists.map(
                        columns(star, scope, environment),
                        field -> new UnresolvedSelect.Item(field.attribute(), field.name())));
    }

    static List<Scope.Field> columns(UnresolvedStar star, Scope scope, Environment environment) {
        List<Scope.Field> fields = scope.reachedBy(star.qualifier());
        if (fields.isEmpty() && !star.qualifier().isEmpty()) {
            OuterScope outer = environment.outer();
            fields = outer == null ? fields : outer.readAll(star.qualifier());
            if (fields.isEmpty()) {
                throw AnalysisErrors.unknownStar(star, scope);
            }
        }
        Scope reached = new Scope(fields, environment.names());
        Set<Attribute> excluded = new HashSet<>();
        for (UnresolvedColumn column : star.except()) {
            Scope.Field field = reached.find(column);
            if (field == null) {
                throw AnalysisErrors.unknownColumn(column, "", List.of(reached));
            }
            if (!excluded.add(field.attribute())) {
                throw AnalysisErrors.exceptedTwice(column.name()).at(column.span());
            }
        }
        return excluded.isEmpty() ? fields : Lists.filter(fields, field -> !excluded.contains(field.attribute()));
    }
}
