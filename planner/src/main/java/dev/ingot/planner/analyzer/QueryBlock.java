package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.SortOrder;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedPlan;
import dev.ingot.runtime.error.Span;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// A SELECT whose names and types are resolved, but whose clauses are not operators yet.
///
/// @param items an item may read the targets of those before it, and HAVING and ORDER BY may read all of them
/// @param fields the names by which the query above sees the items
/// @param grouping null if it does not aggregate, or once the input does that for it
/// @param having TRUE if there is none
record QueryBlock(
        Resolved input,
        List<Assignment> items,
        List<Scope.Field> fields,
        boolean distinct,
        @Nullable Grouping grouping,
        Expr having,
        @Nullable Expr qualify,
        List<SortOrder> orderBy,
        ResolutionLog log,
        Span span)
        implements UnresolvedPlan {
    /// @param keys all different
    /// @param sets indexes into `keys`; empty for a plain GROUP BY
    record Grouping(List<Expr> keys, List<List<Integer>> sets) {}

    QueryBlock groupedBy(Grouping newGrouping) {
        return new QueryBlock(input, items, fields, distinct, newGrouping, having, qualify, orderBy, log, span);
    }

    /// This block over a plan that has done its grouping, with the clauses rewritten to read that plan.
    QueryBlock over(
            Plan plan, List<Assignment> newItems, Expr newHaving, @Nullable Expr newQualify, List<SortOrder> newOrder) {
        return new QueryBlock(
                input.withPlan(plan), newItems, fields, distinct, null, newHaving, newQualify, newOrder, log, span);
    }

    /// The expressions in which a window function may stand: the items, the keys of ORDER BY, and last QUALIFY or TRUE.
    List<Expr> windowSites() {
        return Lists.concat(
                Lists.concat(Lists.map(items, Assignment::value), Lists.map(orderBy, SortOrder::key)),
                List.of(Objects.requireNonNullElse(qualify, Literal.TRUE)));
    }

    Span placeOf(Attribute column) {
        return log.ungroupedUse(column).orElse(span);
    }

    @Override
    public List<Plan> innerPlans() {
        return List.of(input);
    }

    @Override
    public String describe(Function<Expr, String> printer) {
        return "QueryBlock " + Lists.map(items, item -> printer.apply(item.value()))
                + (grouping == null ? "" : " keys=" + Lists.map(grouping.keys(), printer));
    }
}
