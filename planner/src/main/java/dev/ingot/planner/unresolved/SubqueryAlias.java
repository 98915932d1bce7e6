package dev.ingot.planner.unresolved;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.plan.Plan;
import dev.ingot.runtime.error.Span;
import java.util.List;
import java.util.function.Function;

/// A new name for a relation, which hides the names of the tables inside it.
///
/// @param columns new names for all its columns; empty to keep them
public record SubqueryAlias(Plan input, String alias, List<String> columns, Span span) implements UnaryUnresolvedPlan {
    @Override
    public Plan withInput(Plan input) {
        return new SubqueryAlias(input, alias, columns, span);
    }

    @Override
    public String describe(Function<Expr, String> printer) {
        return "SubqueryAlias " + alias + (columns.isEmpty() ? "" : " " + columns);
    }
}
