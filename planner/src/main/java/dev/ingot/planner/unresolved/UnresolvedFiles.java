package dev.ingot.planner.unresolved;

import dev.ingot.planner.catalog.FileLocation;
import dev.ingot.planner.expr.Expr;
import dev.ingot.runtime.error.Span;
import java.util.function.Function;

/// Files that are read as a table, and have not been opened yet.
public record UnresolvedFiles(FileLocation location, Span span) implements UnresolvedPlan {
    @Override
    public String describe(Function<Expr, String> printer) {
        return "UnresolvedFiles '" + location.path() + "'";
    }
}
