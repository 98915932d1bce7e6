package dev.ingot.planner.unresolved;

import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.Span;
import java.util.List;

/// `*` or `table.*`, less the columns of its EXCEPT list.
public record UnresolvedStar(List<String> qualifier, List<UnresolvedColumn> except, Span span)
        implements UnresolvedExpr {
    @Override
    public String describe(List<String> children) {
        String star = String.join(".", Lists.concat(qualifier, List.of("*")));
        return except.isEmpty()
                ? star
                : star + " EXCEPT (" + String.join(", ", Lists.map(except, UnresolvedColumn::name)) + ")";
    }
}
