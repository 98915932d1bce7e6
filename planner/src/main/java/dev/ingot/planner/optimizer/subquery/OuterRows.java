package dev.ingot.planner.optimizer.subquery;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.expr.Substitution;
import dev.ingot.planner.optimizer.lowering.Aggregation;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.Failures;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.JoinHint;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Reusable;
import dev.ingot.planner.plan.Values;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.type.Primitive;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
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

    /// @param guards what holds for the rows that the subquery is run for, if it would fail for others
    Decorrelated decorrelate(Plan subquery, List<Expr> guards) {
        return new PredicatePullUp(columns, ids)
                .pullUp(subquery)
                .orElseGet(() -> domainOf(subquery, guards).decorrelate(subquery))
                .guardedBy(guards);
    }

    /// Joins a subquery if it is of a kind that has one row for every outer row, and gives what rewrites an expression
    /// over that row to one over the joined rows.
    Optional<UnaryOperator<Expr>> joinOneRow(Plan subquery, List<Expr> guards) {
        if (subquery instanceof Values values && values.rows().size() == 1 && Plans.isDeterministic(values)) {
            return Optional.of(Substitution.of(values.output(), values.rows().getFirst()));
        }
        if (subquery instanceof Aggregate aggregate && aggregate.keys().isEmpty()) {
            Decorrelated groups = group(aggregate, guardsFor(aggregate, guards));
            // An outer row without a group must see what the aggregate gives for no rows: NULL, but zero for a count.
            join(groups.plan(), JoinType.LEFT_OUTER, groups.conditionAnd(List.of()));
            return Optional.of(
                    Substitution.of(aggregate.output(), Aggregation.withZeroCounts(aggregate, aggregate.output())));
        }
        return Optional.empty();
    }

    /// Decorrelates an aggregate without keys, but for the row that it gives when it has no input.
    private Decorrelated group(Aggregate subquery, List<Expr> guards) {
        return new PredicatePullUp(columns, ids)
                .group(subquery)
                .orElseGet(() -> domainOf(subquery, guards).group(subquery));
    }

    /// The guards that a correlated subquery must respect: none, unless something in it can fail.
    static List<Expr> guardsFor(Plan subquery, List<Expr> guards) {
        boolean needed = !guards.isEmpty()
                && subquery.exists(
                        operator -> Lists.any(Plans.expressions(operator), root -> Failures.canFail(root, operator)));
        return needed ? List.copyOf(guards) : List.of();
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

    private DomainPushDown domainOf(Plan subquery, List<Expr> guards) {
        if (domainSource == null
                || !Predicates.and(guards).readsOnly(domainSource.original().output())) {
            domainSource = new Reusable(plan, ids);
            plan = domainSource.original();
        }
        return new DomainPushDown(
                Lists.filter(Plans.outerReferences(subquery), columns::contains), domainSource, guards, ids);
    }
}
