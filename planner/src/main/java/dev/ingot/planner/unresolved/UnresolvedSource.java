package dev.ingot.planner.unresolved;

import dev.ingot.planner.expr.Expr;
import dev.ingot.runtime.source.TableSource;
import java.util.function.Function;

/// Rows that the host hands to one statement, with no name in the catalog.
public record UnresolvedSource(String name, TableSource source) implements UnresolvedPlan {
    @Override
    public String describe(Function<Expr, String> printer) {
        return "UnresolvedSource " + name;
    }
}
