package dev.ingot.codegen.expression;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Invocation;
import dev.ingot.runtime.function.ScalarFunction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An expression with what takes a walk of it to know. Made from those of its operands, it keeps the work for a deep
/// expression linear. As a key it is equal to the subtree of an equal expression.
record Subtree(Expr expr, int hash, boolean deterministic) {
    static Subtree of(Expr expr, List<Subtree> operands) {
        if (operands.isEmpty()) {
            return new Subtree(expr, expr.hashCode(), expr.isDeterministic());
        }
        int hash = expr instanceof Invocation call
                ? call.function().hashCode()
                : expr.getClass().hashCode();
        boolean deterministic =
                !(expr instanceof Invocation call && call.function().has(ScalarFunction.Trait.NONDETERMINISTIC));
        for (Subtree operand : operands) {
            hash = 31 * hash + operand.hash;
            deterministic &= operand.deterministic;
        }
        return new Subtree(expr, hash, deterministic);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Subtree subtree && hash == subtree.hash && expr.equals(subtree.expr);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
