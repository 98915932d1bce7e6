package dev.ingot.planner.optimizer.expression;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Comparison;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.InList;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.type.CompareOp;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The test that a column equals a constant, or one of several.
public record Membership(Attribute column, List<Expr> constants) {
    public static @Nullable Membership of(Expr test) {
        return switch (test) {
            case Comparison(var op, Attribute column, Literal constant)
            when op == CompareOp.EQUAL -> new Membership(column, List.of(constant));
            case InList(Attribute column, var candidates)
            when Lists.all(candidates, Literal.class::isInstance) -> new Membership(column, candidates);
            default -> null;
        };
    }

    public static boolean isTestOf(Expr test, Attribute column) {
        Membership membership = of(test);
        return membership != null && membership.column.equals(column);
    }
}
