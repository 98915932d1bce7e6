package dev.ingot.planner.plan;

import dev.ingot.planner.expr.Arithmetic;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Cast;
import dev.ingot.planner.expr.ExactNumbers;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Invocation;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Subquery;
import dev.ingot.planner.expr.WindowCall;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.type.Range;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Whether an expression can raise an error, given the ranges of its types and those that sources guarantee.
///
/// Filters never narrow a range here, so what is proven stays true wherever the expression moves.
public final class Failures {
    private final Plan scope;
    private final Map<Attribute, Optional<Bounds>> columnBounds = new HashMap<>();

    private Failures(Plan scope) {
        this.scope = scope;
    }

    /// Of an attribute that is not defined within `scope`, only the type is known.
    public static boolean canFail(Expr expr, Plan scope) {
        return expr.exists(Failures::mayThrow) && expr.exists(new Failures(scope)::throwsItself);
    }

    /// Whether `expr` may be evaluated for rows that would not have reached it, and more than once.
    public static boolean isMovable(Expr expr, Plan scope) {
        return expr.isDeterministic() && !canFail(expr, scope);
    }

    /// What the sources within `scope` guarantee of an integer or decimal column's values, if anything.
    public static @Nullable Bounds guaranteed(Attribute column, Plan scope) {
        return new Failures(scope).find(column, scope);
    }

    private static boolean mayThrow(Expr node) {
        return node instanceof Subquery || (node instanceof Invocation call && call.mayRaise());
    }

    private boolean throwsItself(Expr node) {
        if (!mayThrow(node)) {
            return false;
        }
        if (node instanceof Arithmetic arithmetic && node.type().isFloating()) {
            return !isNonZero(arithmetic.right());
        }
        return fittedResult(node) == null;
    }

    private boolean isNonZero(Expr divisor) {
        if (divisor instanceof Literal(Number value, var _)) {
            return value.doubleValue() != 0;
        }
        Bounds bounds = divisor instanceof Cast cast ? bounds(cast.operand()) : null;
        return bounds != null && bounds.excludesZero();
    }

    /// The bounds of a cast or of arithmetic, if its type is sure to hold them.
    private @Nullable Bounds fittedResult(Expr node) {
        Bounds exact = switch (node) {
            case Cast cast -> bounds(cast.operand());
            case Arithmetic(var op, Expr left, Expr right, var _) -> {
                Bounds first = bounds(left);
                Bounds second = bounds(right);
                yield (first == null || second == null) ? null : first.apply(op, second);
            }
            default -> null;
        };
        Bounds limits = Bounds.of(node.type());
        if (exact == null || limits == null) {
            return null;
        }
        Bounds rounded = exact.roundedOutwards(ExactNumbers.scale(node.type()));
        return limits.contains(rounded) ? rounded : null;
    }

    private @Nullable Bounds bounds(Expr expr) {
        if (!ExactNumbers.isExact(expr.type())) {
            return null;
        }
        Bounds known = switch (expr) {
            case Literal(Number value, var _) -> new Bounds(ExactNumbers.valueOf(value), ExactNumbers.valueOf(value));
            case Attribute column -> columnBounds(column);
            default -> fittedResult(expr);
        };
        return known == null ? Bounds.of(expr.type()) : known;
    }

    private @Nullable Bounds columnBounds(Attribute column) {
        Optional<Bounds> known = columnBounds.get(column);
        if (known == null) {
            known = Optional.ofNullable(find(column, scope));
            columnBounds.put(column, known);
        }
        return known.orElse(null);
    }

    private static @Nullable Bounds united(Union union, int column) {
        Bounds all = null;
        for (Plan input : union.inputs()) {
            Bounds bounds = guaranteed(input.output().get(column), input);
            if (bounds == null) {
                return null;
            }
            all = all == null
                    ? bounds
                    : new Bounds(all.min().min(bounds.min()), all.max().max(bounds.max()));
        }
        return all;
    }

    private @Nullable Bounds find(Attribute column, Plan plan) {
        if (plan instanceof Scan scan) {
            int index = scan.output().indexOf(column);
            Range range = index < 0
                    ? null
                    : scan.source()
                            .format(scan.columns().get(index))
                            .guarantees()
                            .range();
            int scale = ExactNumbers.scale(column.type());
            return range == null
                    ? null
                    : new Bounds(BigDecimal.valueOf(range.min(), scale), BigDecimal.valueOf(range.max(), scale));
        }
        if (plan instanceof Shared use && use.output().contains(column)) {
            Plan definition = use.definition();
            return guaranteed(
                    definition.output().get(use.columns().get(use.output().indexOf(column))), definition);
        }
        if (plan instanceof Window window
                && Lists.any(
                        window.calls(),
                        call -> call.target().equals(column)
                                && call instanceof WindowCall.Ranking rank
                                && rank.function().counts())) {
            return new Bounds(
                    BigDecimal.ZERO, BigDecimal.valueOf(Math.min(Integer.MAX_VALUE, RowBounds.maxRows(window))));
        }
        if (plan instanceof Union union && union.output().contains(column)) {
            return united(union, union.output().indexOf(column));
        }
        List<Assignment> assignments = switch (plan) {
            case Project project -> project.assignments();
            case Aggregate aggregate -> aggregate.keys();
            default -> List.of();
        };
        for (Assignment assignment : assignments) {
            if (assignment.target().equals(column) && !assignment.isIdentity()) {
                return bounds(assignment.value());
            }
        }
        for (Plan input : plan.children()) {
            Bounds found = find(column, input);
            if (found != null) {
                return found;
            }
        }
        return null;
    }
}
