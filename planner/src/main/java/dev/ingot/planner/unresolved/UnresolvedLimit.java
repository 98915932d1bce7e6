package dev.ingot.planner.unresolved;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.plan.Plan;
import dev.ingot.runtime.error.Span;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// LIMIT, OFFSET or both.
public record UnresolvedLimit(
        Plan input, @Nullable Expr count, @Nullable Expr offset, Span span) implements UnaryUnresolvedPlan {
    @Override
    public Plan withInput(Plan input) {
        return new UnresolvedLimit(input, count, offset, span);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expr> rewrite) {
        return new UnresolvedLimit(
                input,
                count == null ? null : rewrite.apply(count),
                offset == null ? null : rewrite.apply(offset),
                span);
    }

    @Override
    public String describe(Function<Expr, String> printer) {
        return "UnresolvedLimit " + (count == null ? "ALL" : printer.apply(count))
                + (offset == null ? "" : " offset=" + printer.apply(offset));
    }
}
