package dev.ingot.planner.unresolved;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.Span;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/// PIVOT: a column for each pair of a value and an aggregate, grouped by the columns that the clause does not read.
///
/// @param values each has as many fields as there are `columns`
public record UnresolvedPivot(
        Plan input,
        List<UnresolvedSelect.Item> aggregates,
        List<Expr> columns,
        List<UnresolvedSelect.Item> values,
        Span span)
        implements UnaryUnresolvedPlan {

    @Override
    public Plan withInput(Plan input) {
        return new UnresolvedPivot(input, aggregates, columns, values, span);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expr> rewrite) {
        UnaryOperator<UnresolvedSelect.Item> inItem =
                item -> new UnresolvedSelect.Item(rewrite.apply(item.value()), item.alias());
        return new UnresolvedPivot(input, Lists.map(aggregates, inItem), columns, Lists.map(values, inItem), span);
    }

    @Override
    public String describe(Function<Expr, String> printer) {
        return "UnresolvedPivot " + Lists.map(aggregates, item -> printer.apply(item.value())) + " for="
                + Lists.map(columns, printer) + " in=" + Lists.map(values, item -> printer.apply(item.value()));
    }
}
