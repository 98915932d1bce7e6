package dev.ingot.planner.expr;

import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import java.util.List;

/// `value IN (candidates)`, all of one type.
public record InList(Expr value, List<Expr> candidates) implements Expr {
    @Override
    public DataType type() {
        return Primitive.BOOLEAN;
    }

    @Override
    public List<Expr> children() {
        return Lists.concat(List.of(value), candidates);
    }

    @Override
    public Expr withChildren(List<Expr> children) {
        return new InList(children.getFirst(), children.subList(1, children.size()));
    }
}
