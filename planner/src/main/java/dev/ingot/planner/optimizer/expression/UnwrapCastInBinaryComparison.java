package dev.ingot.planner.optimizer.expression;

import dev.ingot.planner.expr.Cast;
import dev.ingot.planner.expr.Comparison;
import dev.ingot.planner.expr.ExactNumbers;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.InList;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.rule.ExprRule;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.DataType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// Compares a value in its own type where a cast that loses nothing has widened it to that of a constant, so that a
/// scan can test the bare column. A constant that the narrower type lacks gives way to its neighbour there.
public final class UnwrapCastInBinaryComparison implements ExprRule<Expr> {
    @Override
    public Optional<Expr> rewrite(Expr expr, PlannerContext context) {
        return switch (expr) {
            case Comparison(var op, Cast cast, Literal(Object constant, var _))
            when constant != null ->
                OrderedCast.of(cast, context.settings().timeZone())
                        .flatMap(ordered -> ordered.narrow(constant)
                                .map(value -> compare(cast.operand(), op, value, ordered.steps())));
            case InList(Cast cast, var candidates) ->
                OrderedCast.of(cast, context.settings().timeZone())
                        .flatMap(ordered -> isIn(cast.operand(), candidates, ordered));
            default -> Optional.empty();
        };
    }

    private static Expr compare(Expr operand, CompareOp op, BigDecimal value, DataType steps) {
        BigDecimal min = ExactNumbers.min(steps);
        BigDecimal max = ExactNumbers.max(steps);
        BigDecimal floor = value.setScale(ExactNumbers.scale(steps), RoundingMode.FLOOR);
        boolean isHeld = holds(steps, value);
        if (!isHeld && (op == CompareOp.EQUAL || op == CompareOp.NOT_EQUAL)) {
            return unlessNull(operand, op == CompareOp.NOT_EQUAL, steps);
        }
        if (value.compareTo(min) < 0 || value.compareTo(max) > 0) {
            return unlessNull(operand, op.holds(-value.signum()), steps);
        }
        CompareOp withFloor = isHeld ? op : op.holds(-1) ? CompareOp.LESS_OR_EQUAL : CompareOp.GREATER;
        return new Comparison(withFloor, operand, constant(floor, steps, operand));
    }

    private static Optional<Expr> isIn(Expr operand, List<Expr> candidates, OrderedCast ordered) {
        List<Expr> narrowed = new ArrayList<>();
        for (Expr candidate : candidates) {
            if (!(candidate instanceof Literal(Object constant, var _))) {
                return Optional.empty();
            }
            if (constant == null) {
                narrowed.add(Literal.nullOf(operand.type()));
            } else {
                ordered.narrow(constant)
                        .filter(value -> holds(ordered.steps(), value))
                        .ifPresent(value -> narrowed.add(constant(value, ordered.steps(), operand)));
            }
        }
        return Optional.of(
                narrowed.isEmpty() ? unlessNull(operand, false, ordered.steps()) : new InList(operand, narrowed));
    }

    private static boolean holds(DataType type, BigDecimal value) {
        return value.stripTrailingZeros().scale() <= ExactNumbers.scale(type)
                && value.compareTo(ExactNumbers.min(type)) >= 0
                && value.compareTo(ExactNumbers.max(type)) <= 0;
    }

    /// `truth` for every value, and NULL for NULL.
    private static Expr unlessNull(Expr operand, boolean truth, DataType steps) {
        return new Comparison(
                truth ? CompareOp.LESS_OR_EQUAL : CompareOp.GREATER,
                operand,
                constant(ExactNumbers.max(steps), steps, operand));
    }

    private static Literal constant(BigDecimal value, DataType steps, Expr operand) {
        return new Literal(ExactNumbers.literal(value, steps).value(), operand.type());
    }
}
