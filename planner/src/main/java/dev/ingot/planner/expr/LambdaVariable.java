package dev.ingot.planner.expr;

import dev.ingot.runtime.type.DataType;
import java.util.List;

/// A parameter of the nearest [HigherOrder] around it that has this one. Parameters are numbered rather than named, so
/// that lambdas which differ only in their names are equal.
public record LambdaVariable(int number, DataType type) implements Expr {
    /// Whether an expression mentions any, its own lambdas' included.
    public static boolean isIn(Expr expr) {
        return expr.exists(LambdaVariable.class::isInstance);
    }

    @Override
    public List<Expr> children() {
        return List.of();
    }

    @Override
    public Expr withChildren(List<Expr> children) {
        return this;
    }
}
