package dev.ingot.planner.unresolved;

import dev.ingot.runtime.error.Span;
import java.util.List;

/// A column's name, after any qualifiers.
public record UnresolvedColumn(List<String> parts, Span span) implements UnresolvedExpr {
    public String name() {
        return parts.getLast();
    }

    public List<String> qualifier() {
        return parts.subList(0, parts.size() - 1);
    }

    @Override
    public String describe(List<String> children) {
        return String.join(".", parts);
    }
}
