package dev.ingot.planner.unresolved;

import dev.ingot.runtime.error.Span;
import java.util.List;

/// A parameter marker: `:name`, or `?`, whose name is empty.
public record UnresolvedParameter(String name, Span span) implements UnresolvedExpr {
    public boolean isNamed() {
        return !name.isEmpty();
    }

    @Override
    public String describe(List<String> children) {
        return isNamed() ? ":" + name : "?";
    }
}
