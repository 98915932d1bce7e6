package dev.ingot.planner.strategy;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Comparison;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.expr.WindowCall;
import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.planner.physical.PhysicalWindow;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.type.CompareOp;

/// Tells a window when a filter above it, such as `rank <= 3`, wants only the first rows of each partition.
final class RankLimits {
    private RankLimits() {}

    /// `input` with a limit, if it is a window in which no call looks at later rows. The filter is still needed.
    static PhysicalPlan under(Expr predicate, PhysicalPlan input) {
        if (!(input instanceof PhysicalWindow window)
                || !Lists.all(
                        window.calls(),
                        call -> call instanceof WindowCall.Ranking ranking
                                && ranking.function().counts())) {
            return input;
        }
        PhysicalWindow.RankLimit limit = null;
        for (Expr conjunct : Predicates.conjuncts(predicate)) {
            for (WindowCall call : window.calls()) {
                int count = greatestPassing(conjunct, call.target());
                if (count < (limit == null ? Integer.MAX_VALUE : limit.count())) {
                    limit = new PhysicalWindow.RankLimit(((WindowCall.Ranking) call).function(), Math.max(1, count));
                }
            }
        }
        return new PhysicalWindow(window.input(), window.spec(), window.calls(), limit, window.estimatedRows());
    }

    private static int greatestPassing(Expr conjunct, Attribute rank) {
        if (conjunct instanceof Comparison(CompareOp op, Literal constant, Attribute column)) {
            return greatestPassing(new Comparison(op.flip(), column, constant), rank);
        }
        if (conjunct instanceof Comparison(CompareOp op, Attribute column, Literal(Integer bound, var _))
                && column.equals(rank)) {
            return switch (op) {
                case EQUAL, LESS_OR_EQUAL -> bound;
                case LESS -> Math.max(1, bound) - 1;
                case NOT_EQUAL, GREATER, GREATER_OR_EQUAL -> Integer.MAX_VALUE;
            };
        }
        return Integer.MAX_VALUE;
    }
}
