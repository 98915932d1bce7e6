package dev.ingot.planner.expr;

import dev.ingot.runtime.function.ArithmeticOp;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.type.DataType;
import java.util.List;

/// Arithmetic on two numbers. Decimal operands keep their own scales. Where ranges prove that the operation cannot
/// overflow, generated code does it without calling `function`.
public record Arithmetic(ArithmeticOp op, Expr left, Expr right, ScalarFunction function) implements Expr, Invocation {
    @Override
    public DataType type() {
        return function.resultType();
    }

    @Override
    public List<Expr> children() {
        return List.of(left, right);
    }

    @Override
    public Expr withChildren(List<Expr> children) {
        return new Arithmetic(op, children.get(0), children.get(1), function);
    }
}
