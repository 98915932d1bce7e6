package dev.ingot.planner.unresolved;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.Span;
import java.util.List;
import java.util.function.UnaryOperator;

/// GROUP BY, with ROLLUP and CUBE spelled out as sets.
///
/// @param keys every expression that the clause has, in order, repeats included
/// @param sets indexes into `keys`; empty for a plain GROUP BY
/// @param declared how many keys come before Hive's `GROUPING SETS`, whose sets may only repeat them; else all keys
public record GroupBy(List<Expr> keys, List<List<Integer>> sets, int declared, Span span) {
    public GroupBy map(UnaryOperator<Expr> rewrite) {
        return new GroupBy(Lists.map(keys, rewrite), sets, declared, span);
    }
}
