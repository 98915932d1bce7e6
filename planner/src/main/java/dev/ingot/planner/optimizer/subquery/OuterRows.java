package dev.ingot.planner.optimizer.subquery;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.JoinHint;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Reusable;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.type.Primitive;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The input of an operator, to which its subqueries are joined one by one.
final class OuterRows {
    private final AttributeIds ids;
    private final Set<Attribute> columns;
    private Plan plan;

    /// Where domains come from. It serves further subqueries until rows are dropped, which they must not see.
    private @Nullable Reusable domainSource;

    OuterRows(Plan input, AttributeIds ids) {
        this.ids = ids;
        this.columns = new HashSet<>(input.output());
        this.plan = input;
    }

    Plan plan() {
        return plan;
    }

    boolean correlates(Plan subquery) {
        return Plans.readsAny(subquery, columns);
    }

    Decorrelated decorrelate(Plan subquery) {
        return new PredicatePullUp(columns, ids)
                .pullUp(subquery)
                .orElseGet(() -> domainOf(subquery).decorrelate(subquery));
    }

    /// Decorrelates an aggregate without keys, but for the row that it gives when it has no input.
    Decorrelated group(Aggregate subquery) {
        return new PredicatePullUp(columns, ids)
                .group(subquery)
                .orElseGet(() -> domainOf(subquery).group(subquery));
    }

    void filter(Expr predicate) {
        plan = new Filter(plan, predicate);
        domainSource = null;
    }

    void join(Plan right, JoinType type, Expr condition) {
        plan = new Join(plan, right, type, condition);
        if (!type.outputsRight()) {
            domainSource = null;
        }
    }

    /// A column that tells whether a row has a match.
    Attribute mark(Plan right, Expr condition, String name) {
        Attribute mark = ids.fresh(name, Primitive.BOOLEAN);
        plan = new Join(plan, right, JoinType.MARK, condition, mark, JoinHint.NONE);
        return mark;
    }

    /// A column that holds `value`, evaluated once for each row.
    Attribute compute(Expr value) {
        Attribute column = ids.freshFor(value);
        plan = Plans.extend(plan, List.of(new Assignment(column, value)));
        return column;
    }

    private DomainPushDown domainOf(Plan subquery) {
        if (domainSource == null) {
            domainSource = new Reusable(plan, ids);
            plan = domainSource.original();
        }
        return new DomainPushDown(Lists.filter(Plans.outerReferences(subquery), columns::contains), domainSource, ids);
    }
}
