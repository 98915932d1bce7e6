package dev.ingot.planner.expr;

import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import java.util.List;

/// Two or more terms, evaluated in order until one is false.
public record And(List<Expr> terms) implements Expr {
    @Override
    public DataType type() {
        return Primitive.BOOLEAN;
    }

    @Override
    public List<Expr> children() {
        return terms;
    }

    @Override
    public Expr withChildren(List<Expr> children) {
        return new And(children);
    }
}
