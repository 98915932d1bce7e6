package dev.ingot.planner.expr;

import dev.ingot.runtime.function.collection.ArrayOrders;
import dev.ingot.runtime.type.NestedType;
import java.util.List;
import java.util.function.UnaryOperator;

/// One key of an ordering.
public record SortOrder(Expr key, boolean ascending, boolean nullsFirst) {
    public SortOrder map(UnaryOperator<Expr> rewrite) {
        return new SortOrder(rewrite.apply(key), ascending, nullsFirst);
    }

    /// The same order, by a key that sorts as its bytes do if this one is nested.
    ///
    /// @throws QueryException if the key has no order
    public SortOrder flattened() {
        return key.type() instanceof NestedType
                ? map(_ -> new Call(ArrayOrders.bindSortKey(key.type()), List.of(key)))
                : this;
    }
}
