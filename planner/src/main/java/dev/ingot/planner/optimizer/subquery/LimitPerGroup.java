package dev.ingot.planner.optimizer.subquery;

import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.AggregateFunction;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.expr.Comparison;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.IsNull;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.NullSafeEqual;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.expr.SortOrder;
import dev.ingot.planner.expr.Substitution;
import dev.ingot.planner.optimizer.lowering.RowReplication;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Limit;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Reusable;
import dev.ingot.planner.plan.RowBounds;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.function.ArithmeticOp;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.Primitive;
import java.util.LinkedHashSet;
import java.util.List;

/// Applies a limit within each group of rows, as a correlated LIMIT needs for each outer value.
///
/// Equal rows are counted, a self-join finds how many rows sort ahead of each, and the row is given as often as its
/// copies fall within the limit. That join takes time quadratic in the distinct rows of one group.
record LimitPerGroup(List<Attribute> group, List<SortOrder> orders, Limit limit, AttributeIds ids) {
    Plan over(Plan input) {
        List<Attribute> columns = List.copyOf(new LinkedHashSet<>(Lists.concat(
                Lists.concat(group, Lists.map(orders, order -> (Attribute) order.key())), limit.output())));
        Attribute copies = ids.fresh("copies", Primitive.BIGINT);
        Reusable rows = new Reusable(
                Plans.distinct(input, columns, List.of(new AggregateCall(copies, AggregateFunction.COUNT, List.of()))),
                ids);
        Plan others = rows.another();
        Substitution inOther = Substitution.of(rows.original().output(), others.output());

        // Ties may be broken in any way, but it must be in one way.
        List<SortOrder> totalOrder =
                Lists.concat(orders, Lists.map(limit.output(), column -> new SortOrder(column, true, true)));
        Expr isAhead = Predicates.and(
                Predicates.and(Predicates.allSame(group, Lists.map(group, inOther))), sortsAhead(totalOrder, inOther));
        Attribute ahead = ids.fresh("ahead", Primitive.BIGINT);
        Plan ranked = Plans.distinct(
                new Join(rows.original(), others, JoinType.LEFT_OUTER, isAhead),
                rows.original().output(),
                List.of(new AggregateCall(ahead, AggregateFunction.SUM, List.of(inOther.apply(copies)))));

        // Positions are counted from the end of the offset.
        Expr start = Exprs.arithmetic(ArithmeticOp.SUBTRACT, Exprs.zeroIfNull(ahead), Exprs.bigint(limit.offset()));
        Expr end = RowReplication.least(Exprs.arithmetic(ArithmeticOp.ADD, start, copies), Exprs.bigint(limit.count()));
        Expr skipped = Exprs.choose(new Comparison(CompareOp.GREATER, start, Exprs.bigint(0)), start, Exprs.bigint(0));
        long maxCount = Math.min(limit.count(), RowBounds.maxRows(input));
        return RowReplication.replicate(
                ranked, columns, Exprs.arithmetic(ArithmeticOp.SUBTRACT, end, skipped), maxCount, ids);
    }

    /// Whether the other row comes strictly before this one.
    private static Expr sortsAhead(List<SortOrder> totalOrder, Substitution inOther) {
        Expr ahead = Literal.FALSE;
        for (SortOrder order : totalOrder.reversed()) {
            Expr own = order.key();
            Expr other = inOther.apply(own);
            Expr byValue = new Comparison(order.ascending() ? CompareOp.LESS : CompareOp.GREATER, other, own);
            Expr byNull = new IsNull(order.nullsFirst() ? other : own);
            ahead = Exprs.choose(new NullSafeEqual(other, own), ahead, Predicates.or(List.of(byNull, byValue)));
        }
        return ahead;
    }
}
