package dev.ingot.planner.expr;

import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import java.util.List;

/// `left <=> right`: equality in which NULL equals NULL and nothing else.
public record NullSafeEqual(Expr left, Expr right) implements Expr {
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
        return new NullSafeEqual(children.get(0), children.get(1));
    }
}
