package dev.ingot.planner.expr;

import dev.ingot.planner.tree.Lists;
import java.util.List;
import java.util.function.UnaryOperator;

/// How a window divides its rows into partitions, and orders each.
public record WindowSpec(List<Expr> partition, List<SortOrder> order) {
    public WindowSpec map(UnaryOperator<Expr> rewrite) {
        return new WindowSpec(Lists.map(partition, rewrite), Lists.map(order, key -> key.map(rewrite)));
    }

    /// This window within each group of rows that agree on `keys`.
    public WindowSpec within(List<? extends Expr> keys) {
        return new WindowSpec(Lists.concat(keys, partition), order);
    }

    public boolean partitionsAs(WindowSpec other) {
        return partition.containsAll(other.partition) && other.partition.containsAll(partition);
    }
}
