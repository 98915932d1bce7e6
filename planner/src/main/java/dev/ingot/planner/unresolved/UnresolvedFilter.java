package dev.ingot.planner.unresolved;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.plan.Plan;
import dev.ingot.runtime.error.Span;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/// WHERE.
public record UnresolvedFilter(Plan input, Expr condition, Span span) implements UnaryUnresolvedPlan {
    @Override
    public Plan withInput(Plan input) {
        return new UnresolvedFilter(input, condition, span);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expr> rewrite) {
        return new UnresolvedFilter(input, rewrite.apply(condition), span);
    }

    @Override
    public String describe(Function<Expr, String> printer) {
        return "UnresolvedFilter " + printer.apply(condition);
    }
}
