package dev.ingot.planner.expr;

import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.type.DataType;
import java.util.List;
import java.util.function.Predicate;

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

    /// Whether an operand that passes `test` makes the result NULL by being NULL.
    public boolean isNullIfAny(Predicate<Expr> test) {
        for (int index = 0; index < operands.size(); index++) {
            if (!function.takesNull(index) && test.test(operands.get(index))) {
                return true;
            }
        }
        return false;
    }
}
