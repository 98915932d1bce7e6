package dev.ingot.planner.unresolved;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.plan.Plan;
import java.util.List;
import java.util.function.Function;

/// A hint of a SELECT, over its FROM clause.
///
/// @param name in upper case
/// @param relations the tables or aliases that it names; empty when it is about the whole input
public record UnresolvedHint(Plan input, String name, List<String> relations) implements UnaryUnresolvedPlan {
    @Override
    public Plan withInput(Plan input) {
        return new UnresolvedHint(input, name, relations);
    }

    @Override
    public String describe(Function<Expr, String> printer) {
        return "UnresolvedHint " + name + " " + relations;
    }
}
