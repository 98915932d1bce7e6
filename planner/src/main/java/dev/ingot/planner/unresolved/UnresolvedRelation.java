package dev.ingot.planner.unresolved;

import dev.ingot.planner.expr.Expr;
import dev.ingot.runtime.error.Span;
import java.util.List;
import java.util.function.Function;

/// The name of a CTE, table or view, or a format and a path as in ``parquet.`dir` ``.
public record UnresolvedRelation(List<String> parts, Span span) implements UnresolvedPlan {
    @Override
    public String describe(Function<Expr, String> printer) {
        return "UnresolvedRelation " + String.join(".", parts);
    }
}
