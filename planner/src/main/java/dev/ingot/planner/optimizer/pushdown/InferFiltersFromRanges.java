package dev.ingot.planner.optimizer.pushdown;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Comparison;
import dev.ingot.planner.expr.ExactNumbers;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.plan.Bounds;
import dev.ingot.planner.plan.Failures;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.runtime.type.CompareOp;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// Keeps from a join's input the keys that lie outside the range which the other input guarantees, where that leaves
/// few of them: a calendar of two centuries is cut to the years that have sales. Zone maps then skip the rest, and the
/// table and the estimates are of the rows that can match.
public final class InferFiltersFromRanges implements Rule<Join> {
    /// The filter must leave at most one key in this many.
    private static final int NARROWER = 4;
    /// Fewer keys than this are not worth a filter.
    private static final int MANY_KEYS = 4096;

    @Override
    public Optional<Plan> rewrite(Join join, PlannerContext context) {
        List<Expr> forLeft = new ArrayList<>();
        List<Expr> forRight = new ArrayList<>();
        for (Expr conjunct : Predicates.conjuncts(join.condition())) {
            if (conjunct instanceof Comparison(var op, Attribute first, Attribute second)
                    && op == CompareOp.EQUAL
                    && first.type().isIntegral()) {
                boolean firstIsLeft = join.left().output().contains(first);
                Attribute left = firstIsLeft ? first : second;
                Attribute right = firstIsLeft ? second : first;
                Bounds leftKeys = Failures.guaranteed(left, join.left());
                Bounds rightKeys = leftKeys == null ? null : Failures.guaranteed(right, join.right());
                if (leftKeys != null && rightKeys != null) {
                    forLeft.addAll(join.type().keepsUnmatchedLeft() ? List.of() : narrowing(left, leftKeys, rightKeys));
                    forRight.addAll(
                            join.type().keepsUnmatchedRight() ? List.of() : narrowing(right, rightKeys, leftKeys));
                }
            }
        }
        return forLeft.isEmpty() && forRight.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        join.withInputs(Plans.filter(join.left(), forLeft), Plans.filter(join.right(), forRight)));
    }

    private static List<Expr> narrowing(Attribute key, Bounds own, Bounds other) {
        BigDecimal span = own.max().subtract(own.min());
        // Not static constants: initializing BigDecimal would add 40 ms to every JVM's first query.
        if (span.compareTo(BigDecimal.valueOf(MANY_KEYS)) < 0
                || other.max()
                                .subtract(other.min())
                                .multiply(BigDecimal.valueOf(NARROWER))
                                .compareTo(span)
                        > 0) {
            return List.of();
        }
        return List.of(
                new Comparison(CompareOp.GREATER_OR_EQUAL, key, ExactNumbers.literal(other.min(), key.type())),
                new Comparison(CompareOp.LESS_OR_EQUAL, key, ExactNumbers.literal(other.max(), key.type())));
    }
}
