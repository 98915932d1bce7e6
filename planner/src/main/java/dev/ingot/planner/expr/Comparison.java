package dev.ingot.planner.expr;

import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import java.util.List;

/// Compares two values of one type; NULL if either is.
public record Comparison(CompareOp op, Expr left, Expr right) implements Expr {
    @Override
    public DataType type() {
        return Primitive.BOOLEAN;
    }

    @Override
    public List<Expr> children() {
        return List.of(left, right);
    }

    @Override
    public Expr withChildren(List<Expr> children) {
        return new Comparison(op, children.get(0), children.get(1));
    }
}
