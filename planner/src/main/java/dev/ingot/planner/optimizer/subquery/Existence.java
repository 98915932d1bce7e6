package dev.ingot.planner.optimizer.subquery;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.expr.Case;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.IsNull;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Not;
import dev.ingot.planner.expr.Or;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.expr.Subquery;
import dev.ingot.planner.expr.Substitution;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Limit;
import dev.ingot.planner.plan.Nullability;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.Reusable;
import dev.ingot.planner.plan.Sort;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.List;

/// Joins an EXISTS or IN subquery to the outer rows. EXISTS is IN with no operands.
///
/// @param candidates what each operand is compared with, as expressions over `rows`
record Existence(OuterRows outer, Decorrelated rows, List<Expr> operands, List<Expr> candidates, AttributeIds ids) {
    static Existence of(Subquery subquery, List<Expr> operands, List<Expr> reached, OuterRows outer, AttributeIds ids) {
        List<Expr> guards = OuterRows.guardsFor(subquery.plan(), reached);
        if (subquery.kind() == Subquery.Kind.EXISTS) {
            return new Existence(
                    outer, outer.decorrelate(withoutIdleTop(subquery.plan()), guards), List.of(), List.of(), ids);
        }
        if (!outer.correlates(subquery.plan())) {
            return new Existence(
                    outer,
                    new Decorrelated(subquery.plan(), List.of()),
                    operands,
                    List.copyOf(subquery.plan().output()),
                    ids);
        }
        SubqueryTop top = SubqueryTop.of(subquery.plan());
        return new Existence(outer, outer.decorrelate(top.rows(), guards), operands, top.values(), ids);
    }

    /// Drops the operators at the top that have no bearing on whether there is a row.
    private static Plan withoutIdleTop(Plan plan) {
        boolean idle = switch (plan) {
            case Project _, Sort _ -> true;
            case Limit limit -> limit.count() > 0 && limit.offset() == 0;
            case Aggregate aggregate -> !aggregate.keys().isEmpty();
            default -> false;
        };
        return idle ? withoutIdleTop(plan.children().getFirst()) : plan;
    }

    /// Keeps the outer rows for which the test is true or, if `negated`, false.
    void filter(boolean negated) {
        if (!negated || !canBeUnknown()) {
            outer.join(rows.plan(), negated ? JoinType.LEFT_ANTI : JoinType.LEFT_SEMI, rows.conditionAnd(equalities()));
        } else if (operands.size() == 1
                && rows.conditions().isEmpty()
                && !candidates.getFirst().readsAny(outer.plan().output())) {
            outer.join(rows.plan(), JoinType.LEFT_ANTI, mayBeEqual());
        } else {
            outer.filter(new Not(value()));
        }
    }

    /// Whether the test is true.
    Expr matches() {
        return outer.mark(rows.plan(), rows.conditionAnd(equalities()), "exists");
    }

    /// The test's value, which is NULL when no row matches but one might if the NULLs were known.
    ///
    /// A join on "equal or unknown" has no key, so the two causes of doubt get a join each: a NULL among the
    /// candidates, which few rows have, and a NULL among the operands, which few outer rows have.
    Expr value() {
        if (!canBeUnknown()) {
            return matches();
        }
        Reusable reused = new Reusable(rows.plan(), ids);
        Expr matches = outer.mark(reused.original(), rows.conditionAnd(equalities()), "exists");
        List<Expr> doubts = new ArrayList<>();
        if (candidatesCanBeNull()) {
            doubts.add(over(reused).doubtFromCandidates());
        }
        if (operandsCanBeNull()) {
            doubts.add(over(reused).doubtFromOperands());
        }
        return new Case(
                List.of(matches, Predicates.or(doubts)),
                List.of(Literal.TRUE, Literal.nullOf(Primitive.BOOLEAN)),
                Literal.FALSE);
    }

    private Expr doubtFromCandidates() {
        List<Expr> tests =
                operands.size() == 1 ? List.of(anyNull(candidates)) : List.of(anyNull(candidates), mayBeEqual());
        return outer.mark(rows.plan(), rows.conditionAnd(tests), "has_null");
    }

    private Expr doubtFromOperands() {
        if (operands.size() == 1) {
            return Predicates.and(anyNull(operands), outer.mark(rows.plan(), rows.conditionAnd(List.of()), "has_rows"));
        }
        // As a join key, the test spares the outer rows without a NULL from meeting any candidate.
        Attribute key = ids.fresh("always", Primitive.BOOLEAN);
        Plan keyed = Plans.extend(rows.plan(), List.of(new Assignment(key, Literal.TRUE)));
        return outer.mark(
                keyed, rows.conditionAnd(List.of(Predicates.equal(anyNull(operands), key), mayBeEqual())), "may_match");
    }

    /// This test over another copy of its rows.
    private Existence over(Reusable reused) {
        Plan copy = reused.another();
        Substitution inCopy = Substitution.of(rows.plan().output(), copy.output());
        return new Existence(
                outer,
                new Decorrelated(copy, Lists.map(rows.conditions(), inCopy)),
                operands,
                Lists.map(candidates, inCopy),
                ids);
    }

    private boolean canBeUnknown() {
        return operandsCanBeNull() || candidatesCanBeNull();
    }

    private boolean operandsCanBeNull() {
        return Lists.any(operands, operand -> Nullability.canBeNull(operand, outer.plan()));
    }

    private boolean candidatesCanBeNull() {
        return Lists.any(candidates, candidate -> Nullability.canBeNull(candidate, rows.plan()));
    }

    private List<Expr> equalities() {
        return Lists.zip(operands, candidates, Predicates::equal);
    }

    private Expr mayBeEqual() {
        return Predicates.and(Lists.map(equalities(), equal -> new Or(List.of(equal, new IsNull(equal)))));
    }

    private static Expr anyNull(List<Expr> values) {
        return Predicates.or(Lists.map(values, IsNull::new));
    }
}
