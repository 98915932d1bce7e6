package dev.ingot.planner.optimizer.expression;

import dev.ingot.planner.expr.Arithmetic;
import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Cast;
import dev.ingot.planner.expr.Coalesce;
import dev.ingot.planner.expr.Comparison;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.InList;
import dev.ingot.planner.expr.IsNull;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.NullSafeEqual;
import dev.ingot.planner.rule.ExprRule;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// Replaces an operation on a NULL constant with what it is known to give.
public final class NullPropagation implements ExprRule<Expr> {
    @Override
    public Optional<Expr> rewrite(Expr expr, PlannerContext context) {
        return switch (expr) {
            case Call call ->
                call.isNullIfAny(Exprs::isNull) ? Optional.of(Literal.nullOf(expr.type())) : Optional.empty();
            case Arithmetic _, Cast _, Comparison _ ->
                Lists.any(expr.children(), Exprs::isNull) ? Optional.of(Literal.nullOf(expr.type())) : Optional.empty();
            case InList list when Exprs.isNull(list.value()) -> Optional.of(Literal.nullOf(Primitive.BOOLEAN));
            case NullSafeEqual(Expr left, Expr right)
            when Exprs.isNull(left) || Exprs.isNull(right) ->
                Optional.of(new IsNull(Exprs.isNull(left) ? right : left));
            case Coalesce coalesce -> trim(coalesce);
            default -> Optional.empty();
        };
    }

    /// Drops NULL constants, and whatever follows another constant.
    private static Optional<Expr> trim(Coalesce coalesce) {
        List<Expr> reachable = new ArrayList<>();
        for (Expr operand : coalesce.operands()) {
            if (!Exprs.isNull(operand)) {
                reachable.add(operand);
                if (operand instanceof Literal) {
                    break;
                }
            }
        }
        return switch (reachable.size()) {
            case 0 -> Optional.of(Literal.nullOf(coalesce.type()));
            case 1 -> Optional.of(reachable.getFirst());
            default ->
                reachable.size() < coalesce.operands().size() ? Optional.of(new Coalesce(reachable)) : Optional.empty();
        };
    }
}
