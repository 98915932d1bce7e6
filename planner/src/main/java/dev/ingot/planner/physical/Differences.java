package dev.ingot.planner.physical;

import dev.ingot.planner.expr.Arithmetic;
import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Cast;
import dev.ingot.planner.expr.Comparison;
import dev.ingot.planner.expr.ExactNumbers;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.function.ArithmeticOp;
import dev.ingot.runtime.range.RangeIndex;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/// Finds what a bound on a difference implies of its two operands, so that a join can search for them:
/// `abs(a - b) <= k` implies `a <= b + k` and `a >= b - k`.
final class Differences {
    private Differences() {}

    /// Comparisons that hold wherever `bound` does, if they can be computed. Each comes in the ways that it can be
    /// arranged.
    static List<List<Comparison>> impliedBy(Comparison bound) {
        List<List<Comparison>> implied = new ArrayList<>();
        add(bound.left(), bound.op(), bound.right(), implied);
        add(bound.right(), bound.op().flip(), bound.left(), implied);
        return implied;
    }

    private static void add(Expr value, CompareOp op, Expr limit, List<List<Comparison>> implied) {
        Expr bounded = withoutWidening(value);
        if (bounded instanceof Call(var function, var operands)
                && function.name().equals("abs")) {
            List<Expr> terms = termsOf(withoutWidening(operands.getFirst()));
            if (RangeIndex.Test.favoursLess(op) && !terms.isEmpty()) {
                arrange(terms.getFirst(), terms.getLast(), op, limit, implied);
                arrange(terms.getLast(), terms.getFirst(), op, limit, implied);
            }
        } else {
            List<Expr> terms = termsOf(bounded);
            if (!terms.isEmpty()) {
                arrange(terms.getFirst(), terms.getLast(), op, limit, implied);
            }
        }
    }

    /// The two operands of a difference of dates or of numbers, or none. A decimal that loses digits does not count.
    private static List<Expr> termsOf(Expr value) {
        if (value instanceof Arithmetic(var op, Expr left, Expr right, var _) && op == ArithmeticOp.SUBTRACT) {
            DataType type = value.type();
            return type == Primitive.DOUBLE
                            || (ExactNumbers.widens(left.type(), type) && ExactNumbers.widens(right.type(), type))
                    ? List.of(left, right)
                    : List.of();
        }
        return value instanceof Call(var function, var dates)
                        && (function.name().equals("datediff")
                                || function.name().equals("date_diff"))
                        && Lists.all(dates, date -> date.type() == Primitive.DATE)
                ? Lists.map(dates, date -> Exprs.call("unix_date", List.of(date), ZoneOffset.UTC))
                : List.of();
    }

    /// Adds what follows from `minuend - subtrahend op limit`.
    private static void arrange(
            Expr minuend, Expr subtrahend, CompareOp op, Expr limit, List<List<Comparison>> implied) {
        DataType type = limit.type();
        if (ExactNumbers.isExact(type)) {
            Expr left = Exprs.cast(minuend, type);
            Expr right = Exprs.cast(subtrahend, type);
            Expr raised = Exprs.arithmetic(ArithmeticOp.ADD, right, limit);
            if (ExactNumbers.widens(type, raised.type())) {
                Expr lowered = Exprs.arithmetic(ArithmeticOp.SUBTRACT, left, limit);
                implied.add(List.of(
                        new Comparison(op, Exprs.cast(minuend, raised.type()), raised),
                        new Comparison(op, lowered, Exprs.cast(subtrahend, lowered.type()))));
            }
        } else if (limit instanceof Literal(Double most, var _)
                && Math.abs(most) < Double.MAX_VALUE
                && minuend.type() == Primitive.DOUBLE
                && RangeIndex.Test.favoursLess(op)) {
            // The difference was below the next double before it was rounded, and rounding the sum keeps the order.
            // No lower bound implies anything, since NaN satisfies it.
            Expr raised = Exprs.arithmetic(ArithmeticOp.ADD, subtrahend, new Literal(Math.nextUp(most), type));
            implied.add(List.of(new Comparison(CompareOp.LESS_OR_EQUAL, minuend, raised)));
        }
    }

    private static Expr withoutWidening(Expr value) {
        return value instanceof Cast cast && ExactNumbers.widens(cast.operand().type(), cast.type())
                ? withoutWidening(cast.operand())
                : value;
    }
}
