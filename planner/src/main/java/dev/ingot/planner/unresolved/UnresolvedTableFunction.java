package dev.ingot.planner.unresolved;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.Span;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/// A function in FROM, such as `range(10)`.
///
/// @param name in lower case
public record UnresolvedTableFunction(String name, List<Expr> arguments, Span span) implements UnresolvedPlan {
    @Override
    public Plan mapExpressions(UnaryOperator<Expr> rewrite) {
        return new UnresolvedTableFunction(name, Lists.map(arguments, rewrite), span);
    }

    @Override
    public String describe(Function<Expr, String> printer) {
        return "UnresolvedTableFunction " + name + "(" + String.join(", ", Lists.map(arguments, printer)) + ")";
    }
}
