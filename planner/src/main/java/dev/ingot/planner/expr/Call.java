package dev.ingot.planner.expr;

import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.type.DataType;
import java.util.List;

/// A call of a named function.
public record Call(ScalarFunction function, List<Expr> operands) implements Expr, Invocation {
    @Override
    public DataType type() {
        return function.resultType();
    }

    @Override
    public List<Expr> children() {
        return operands;
    }

    @Override
    public Expr withChildren(List<Expr> children) {
        return new Call(function, children);
    }
}
