package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.NestedSyntax;
import dev.ingot.planner.unresolved.UnresolvedExpr;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.planner.unresolved.UnresolvedLateralView;
import dev.ingot.planner.unresolved.UnresolvedSelect;
import dev.ingot.runtime.error.QueryException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// Replaces each generator in a select list with the columns that it gives.
final class ResolveGeneratorItems extends AnalyzerRule implements Rule<UnresolvedSelect> {
    @Override
    public Optional<Plan> rewrite(UnresolvedSelect select, PlannerContext context) {
        if (!(select.input() instanceof Resolved input)
                || !Lists.any(select.items(), item -> generates(item.value()))) {
            return Optional.empty();
        }
        List<UnresolvedSelect.Item> items = new ArrayList<>();
        select.items().forEach(item -> items.addAll(generates(item.value()) ? columns(item, input) : List.of(item)));
        return Optional.of(select.withItems(items));
    }

    private static boolean generates(Expr item) {
        return item instanceof NestedSyntax.Columns
                || (item instanceof UnresolvedFunction call && UnresolvedLateralView.GENERATORS.contains(call.name()));
    }

    private static List<UnresolvedSelect.Item> columns(UnresolvedSelect.Item item, Resolved input) {
        Expr written = item.value();
        List<String> aliases = item.alias() == null ? List.of() : List.of(item.alias());
        if (written instanceof NestedSyntax.Columns columns) {
            written = columns.value();
            aliases = columns.names();
        }
        if (!(written instanceof UnresolvedFunction call)) {
            throw new QueryException(
                            AnalysisErrors.INVALID_EXPRESSION, "only a function that gives rows takes a list of names")
                    .at(((UnresolvedExpr) item.value()).span());
        }
        GeneratorCall resolved = GeneratorCall.resolve(
                call,
                false,
                aliases,
                new ExpressionResolver(input.environment(), List.of(input.scope()), Clause.SELECT));
        return Lists.map(
                resolved.columns(),
                column -> new UnresolvedSelect.Item(
                        column.value()
                                .transformUp(node -> node instanceof Attribute generated
                                        ? new GeneratedColumn(resolved.generator(), generated)
                                        : node),
                        column.alias()));
    }
}
