package dev.ingot.planner.optimizer.expression;

import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.rule.ExprRule;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.runtime.function.collection.Access;
import dev.ingot.runtime.function.collection.Constructors;
import java.util.List;
import java.util.Optional;

/// Reads a field or an element straight from the operand that a constructor would have put there. The other operands
/// are then never evaluated, as an unused column is not.
public final class SimplifyExtractValueOps implements ExprRule<Call> {
    @Override
    public Optional<Expr> rewrite(Call call, PlannerContext context) {
        return Access.readsByPosition(call.function())
                        && call.operands().getFirst() instanceof Call(var constructor, List<Expr> parts)
                        && Constructors.listsParts(constructor)
                        && call.operands().getLast() instanceof Literal(Integer position, var _)
                        && position >= 0
                        && position < parts.size()
                ? Optional.of(parts.get(position))
                : Optional.empty();
    }
}
