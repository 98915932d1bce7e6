package dev.ingot.planner.optimizer.expression;

import dev.ingot.planner.expr.Comparison;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Not;
import dev.ingot.planner.rule.ExprRule;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.runtime.type.CompareOp;
import java.util.Optional;

/// Puts the constant of a comparison on its right, where other rules and scans look for it, and drops a comparison
/// with TRUE or FALSE.
public final class SimplifyBinaryComparison implements ExprRule<Comparison> {
    @Override
    public Optional<Expr> rewrite(Comparison comparison, PlannerContext context) {
        CompareOp op = comparison.op();
        Expr left = comparison.left();
        if (left instanceof Literal && !(comparison.right() instanceof Literal)) {
            return Optional.of(new Comparison(op.flip(), /* left= */ comparison.right(), /* right= */ left));
        }
        if (comparison.right() instanceof Literal(Boolean truth, var _)
                && (op == CompareOp.EQUAL || op == CompareOp.NOT_EQUAL)) {
            return Optional.of(truth == (op == CompareOp.EQUAL) ? left : new Not(left));
        }
        return Optional.empty();
    }
}
