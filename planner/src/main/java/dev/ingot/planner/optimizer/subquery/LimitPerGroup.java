package dev.ingot.planner.optimizer.subquery;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.expr.Comparison;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.SortOrder;
import dev.ingot.planner.expr.WindowCall;
import dev.ingot.planner.expr.WindowSpec;
import dev.ingot.planner.plan.Limit;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Window;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.List;

/// Applies a limit within each group of rows, as a correlated LIMIT needs for each outer value, by numbering them.
record LimitPerGroup(List<Attribute> group, List<SortOrder> orders, Limit limit, AttributeIds ids) {
    Plan over(Plan input) {
        Attribute number = ids.fresh("row_number", Primitive.INT);
        Plan numbered = new Window(
                input,
                new WindowSpec(List.copyOf(group), orders),
                List.of(new WindowCall.Ranking(number, WindowCall.Rank.ROW_NUMBER, 1)));
        List<Expr> bounds = new ArrayList<>();
        if (limit.offset() > 0) {
            bounds.add(new Comparison(CompareOp.GREATER, number, rowNumber(limit.offset())));
        }
        if (limit.count() < Integer.MAX_VALUE && limit.offset() < Integer.MAX_VALUE) {
            bounds.add(new Comparison(CompareOp.LESS_OR_EQUAL, number, rowNumber(limit.offset() + limit.count())));
        }
        return Plans.select(Plans.filter(numbered, bounds), input.output());
    }

    /// No window has more rows than an INT counts.
    private static Literal rowNumber(long number) {
        return new Literal((int) Math.min(number, Integer.MAX_VALUE), Primitive.INT);
    }
}
