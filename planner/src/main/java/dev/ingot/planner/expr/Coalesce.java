package dev.ingot.planner.expr;

import dev.ingot.runtime.type.DataType;
import java.util.List;

/// The first operand that is not NULL. Later ones are not evaluated.
public record Coalesce(List<Expr> operands) implements Expr {
    @Override
    public DataType type() {
        return operands.getFirst().type();
    }

    @Override
    public List<Expr> children() {
        return operands;
    }

    @Override
    public Expr withChildren(List<Expr> children) {
        return new Coalesce(children);
    }
}
