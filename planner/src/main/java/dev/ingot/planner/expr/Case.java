package dev.ingot.planner.expr;

import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.type.DataType;
import java.util.List;

/// The result at the place of the first condition that is true, or else `otherwise`. No other result is evaluated.
public record Case(List<Expr> conditions, List<Expr> results, Expr otherwise) implements Expr {
    @Override
    public DataType type() {
        return otherwise.type();
    }

    @Override
    public List<Expr> children() {
        return Lists.concat(Lists.concat(conditions, results), List.of(otherwise));
    }

    @Override
    public Expr withChildren(List<Expr> children) {
        return new Case(
                children.subList(0, conditions.size()),
                children.subList(conditions.size(), children.size() - 1),
                children.getLast());
    }
}
