package dev.ingot.planner.expr;

import java.util.function.UnaryOperator;

/// One key of an ordering.

public record SortOrder(Expr key, boolean ascending, boolean nullsFirst) {
    public SortOrder map(UnaryOperator<Expr> rewrite) {
        return new SortOrder(rewrite.apply(key), ascending, nullsFirst);
    }
}
