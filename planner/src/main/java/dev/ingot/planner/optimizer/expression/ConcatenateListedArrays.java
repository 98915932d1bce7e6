package dev.ingot.planner.optimizer.expression;

import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.rule.ExprRule;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.runtime.function.collection.ArrayEdits;
import dev.ingot.runtime.function.collection.Constructors;
import java.util.List;
import java.util.Optional;

/// Builds no array of arrays only to flatten it, which is also what `concat` of arrays means. The same operands are
/// evaluated, and a NULL among them still gives NULL.
public final class ConcatenateListedArrays implements ExprRule<Call> {
    @Override
    public Optional<Expr> rewrite(Call call, PlannerContext context) {
        return ArrayEdits.flattens(call.function())
                        && call.operands().getFirst() instanceof Call(var constructor, List<Expr> arrays)
                        && Constructors.listsParts(constructor)
                ? Optional.of(new Call(ArrayEdits.bindConcat(call.type(), arrays.size()), arrays))
                : Optional.empty();
    }
}
