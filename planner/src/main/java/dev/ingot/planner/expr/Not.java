package dev.ingot.planner.expr;

import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
/// Three-valued negation.
import java.util.List;

public record Not(Expr operand) implements Expr {
    @Override
    public DataType type() {
        return Primitive.BOOLEAN;
    }

    @Override
    public List<Expr> children() {
        return List.of(operand);
    }

    @Override
    public Expr withChildren(List<Expr> children) {
        return new Not(children.getFirst());
    }
}
