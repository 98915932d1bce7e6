package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Invocation;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.parameter.Parameter;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.function.CallOperand;
import dev.ingot.runtime.function.Constants;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.memory.MemoryBudget;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Works out the constants that analysis itself needs, such as a LIMIT or the scale of `round`.
final class ConstantValues {
    private ConstantValues() {}

    /// The value of a literal, or of calls over literals; else null.
    ///
    /// @throws QueryException if one of the calls fails
    static @Nullable Literal of(Expr expr) {
        return of(expr, LimitedBudget.unlimited());
    }

    private static @Nullable Literal of(Expr expr, MemoryBudget heap) {
        if (expr instanceof Literal literal) {
            return literal;
        }
        if (expr instanceof Parameter parameter) {
            return parameter.require();
        }
        if (!(expr instanceof Invocation call) || call.function().has(ScalarFunction.Trait.NONDETERMINISTIC)) {
            return null;
        }
        List<@Nullable Object> operands = new ArrayList<>();
        for (Expr child : call.children()) {
            Literal operand = of(child, heap);
            if (operand == null) {
                return null;
            }
            operands.add(operand.value());
        }
        return new Literal(Constants.invoke(call.function(), operands, heap), expr.type());
    }

    /// An operand that fails is left to fail when a row reaches it, which may be never.
    static CallOperand asOperand(Expr expr) {
        try {
            Literal constant = of(expr, Constants.allowance());
            return constant == null
                    ? CallOperand.variable(expr.type())
                    : CallOperand.constant(expr.type(), constant.value());
        } catch (QueryException _) {
            return CallOperand.variable(expr.type());
        }
    }
}
