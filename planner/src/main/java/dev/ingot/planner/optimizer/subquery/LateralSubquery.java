package dev.ingot.planner.optimizer.subquery;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.LateralJoin;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.RowBounds;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.type.Primitive;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/// Turns a [LateralJoin] into plain joins.
record LateralSubquery(LateralJoin join, AttributeIds ids) {
    Plan rewrite() {
        Plan subquery = join.right().plan();
        OuterRows outer = new OuterRows(join.left(), ids);
        JoinType type = join.outer() ? JoinType.LEFT_OUTER : JoinType.INNER;
        if (!outer.correlates(subquery)) {
            return new Join(join.left(), subquery, type, Literal.TRUE);
        }
        // Outer rows with equal values share the subquery's rows, and so would share its random numbers.
        if (Plans.hasRandomValues(subquery) && RowBounds.maxRows(join.left()) > 1) {
            throw QueryException.unsupported("a random value in a correlated LATERAL subquery")
                    .withHint("compute it in the select list above the join");
        }
        SubqueryTop top = SubqueryTop.of(subquery);
        Optional<UnaryOperator<Expr>> oneRow = outer.joinOneRow(top.core(), List.of());
        List<Expr> values = top.values();
        Expr present = Literal.TRUE;
        if (oneRow.isPresent()) {
            values = Lists.map(values, oneRow.get());
            present = oneRow.get().apply(Predicates.and(top.having()));
        } else {
            Decorrelated rows = outer.decorrelate(top.rows(), List.of());
            Plan right = rows.plan();
            if (join.outer() && !right.output().containsAll(values)) {
                Attribute found = ids.fresh("found", Primitive.BOOLEAN);
                right = Plans.extend(right, List.of(new Assignment(found, Literal.TRUE)));
                present = found;
            }
            outer.join(right, type, rows.conditionAnd(List.of()));
        }
        return withValues(outer.plan(), values, present);
    }

    /// The subquery's columns are computed only for the rows in which it is `present`.
    private Plan withValues(Plan joined, List<Expr> values, Expr present) {
        List<Attribute> columns = join.right().plan().output();
        if (!join.outer()) {
            return Plans.restore(
                    Plans.filter(joined, Predicates.conjuncts(present)),
                    join.output(),
                    Assignment.zip(columns, values));
        }
        return Plans.restore(
                joined,
                join.output(),
                Assignment.zip(columns, Lists.map(values, value -> Exprs.onlyIf(present, value))));
    }
}
