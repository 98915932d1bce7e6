package dev.ingot.planner.expr;

import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.type.DataType;
import java.util.List;

/// A conversion to another type. Where ranges prove it exact, generated code does it without calling `function`.
public record Cast(Expr operand, ScalarFunction function) implements Expr, Invocation {
    @Override
    public DataType type() {
        return function.resultType();
    }

    @Override
    public List<Expr> children() {
        return List.of(operand);
    }

    @Override
    public Expr withChildren(List<Expr> children) {
        return new Cast(children.getFirst(), function);
    }
}
