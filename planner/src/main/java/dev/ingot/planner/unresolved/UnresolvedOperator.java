package dev.ingot.planner.unresolved;

import dev.ingot.planner.expr.Expr;
import dev.ingot.runtime.error.Span;
import java.util.List;

/// An operator and its operands, in the order that the text has them.
public record UnresolvedOperator(Operator operator, List<Expr> children, Span span) implements UnresolvedExpr {
    @Override
    public Expr withChildren(List<Expr> children) {
        return new UnresolvedOperator(operator, children, span);
    }

    @Override
    public String describe(List<String> children) {
        return operator.spell(children);
    }
}
