package dev.ingot.planner.optimizer.subquery;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.RowBounds;
import dev.ingot.runtime.type.Primitive;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/// Joins a scalar subquery to the outer rows.
record ScalarSubquery(OuterRows outer, AttributeIds ids) {
    /// The subquery's value, as an expression over the joined rows.
    ///
    /// @param guards what holds for the rows that need the value; for others, a second match is no error
    Expr join(Plan subquery, List<Expr> guards) {
        if (!outer.correlates(subquery)) {
            joinSingle(new Decorrelated(subquery, List.of()), guards);
            return subquery.output().getFirst();
        }
        SubqueryTop top = SubqueryTop.of(subquery);
        Expr value = top.values().getFirst();
        Optional<UnaryOperator<Expr>> oneRow = outer.joinOneRow(top.core(), guards);
        if (oneRow.isPresent()) {
            return oneRow.get().apply(Exprs.onlyIf(Predicates.and(top.having()), value));
        }
        Decorrelated rows = outer.decorrelate(top.rows(), OuterRows.guardsFor(top.rows(), guards));
        if (value instanceof Attribute column && rows.plan().output().contains(column)) {
            joinSingle(rows, guards);
            return value;
        }
        Attribute found = ids.fresh("found", Primitive.BOOLEAN);
        joinSingle(
                new Decorrelated(
                        Plans.extend(rows.plan(), List.of(new Assignment(found, Literal.TRUE))), rows.conditions()),
                guards);
        return Exprs.onlyIf(found, value);
    }

    private void joinSingle(Decorrelated rows, List<Expr> guards) {
        Expr condition = rows.conditionAnd(List.of());
        if (rows.conditions().isEmpty() && RowBounds.isExactlyOneRow(rows.plan())) {
            outer.join(rows.plan(), JoinType.INNER, condition);
        } else if (RowBounds.matchesAtMostOnce(rows.plan(), condition)) {
            outer.join(rows.plan(), JoinType.LEFT_OUTER, condition);
        } else {
            outer.join(rows.plan(), JoinType.SINGLE, Predicates.and(Predicates.and(guards), condition));
        }
    }
}
