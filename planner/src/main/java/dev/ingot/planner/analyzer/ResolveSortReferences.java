package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.expr.SortOrder;
import dev.ingot.planner.expr.Subquery;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.Sort;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// Turns a SELECT that has no aggregation left to do into operators. Columns that HAVING or ORDER BY reads and that
/// are not selected ride along until then.
final class ResolveSortReferences extends AnalyzerRule implements Rule<QueryBlock> {
    @Override
    public Optional<Plan> rewrite(QueryBlock block, PlannerContext context) {
        if (block.grouping() != null) {
            return Optional.empty();
        }
        block.items().forEach(item -> refuseAggregates(item.value(), block));
        block.orderBy().forEach(order -> refuseAggregates(order.key(), block));
        List<Attribute> selected = Assignment.targets(block.items());
        Set<Attribute> computed =
                new HashSet<>(Assignment.targets(Lists.filter(block.items(), item -> !item.isIdentity())));

        // Where it can, HAVING goes first, so that items are not computed for groups that it drops.
        Plan plan = block.input().plan();
        List<Expr> having = Predicates.conjuncts(block.having());
        if (Collections.disjoint(reads(block.having()), computed)) {
            plan = Plans.filter(plan, having);
            having = List.of();
        }
        List<Expr> readLater = Lists.concat(having, Lists.map(block.orderBy(), SortOrder::key));
        plan = Plans.filter(project(plan, block.items(), readLater), having);

        List<SortOrder> orderBy = block.orderBy();
        if (block.distinct()) {
            plan = WidenSetOperationTypes.distinct(Plans.select(plan, selected));
            orderBy = Lists.map(orderBy, order -> order.map(key -> readSelected(key, block)));
        }
        plan = orderBy.isEmpty() ? plan : new Sort(plan, orderBy);
        return Optional.of(block.input().withPlan(Plans.select(plan, selected)).withFields(block.fields()));
    }

    private static void refuseAggregates(Expr expr, QueryBlock block) {
        expr.forEach(node -> {
            if (node instanceof GroupingFunction function) {
                throw GroupingFunction.misplaced().at(function.span());
            }
            if (node instanceof AggregateExpression) {
                throw new QueryException(
                                AnalysisErrors.INVALID_EXPRESSION,
                                "ORDER BY has an aggregate, but the query does not aggregate")
                        .at(block.span());
            }
        });
    }

    /// The items, and the input's columns that `readLater` needs. An item that reads an alias goes a level above it.
    private static Plan project(Plan input, List<Assignment> items, List<Expr> readLater) {
        Plan plan = input;
        Map<Attribute, Assignment> level = new LinkedHashMap<>();
        for (Assignment item : items) {
            if (Lists.any(
                    reads(item.value()),
                    column -> level.containsKey(column) && !level.get(column).isIdentity())) {
                plan = Plans.extend(plan, Lists.filter(level.values(), earlier -> !earlier.isIdentity()));
                level.replaceAll((target, _) -> Assignment.identity(target));
            }
            level.put(item.target(), item);
        }
        if (!readLater.isEmpty()) {
            Set<Attribute> needed = new HashSet<>();
            readLater.forEach(expr -> needed.addAll(reads(expr)));
            Lists.filter(plan.output(), needed::contains)
                    .forEach(column -> level.putIfAbsent(column, Assignment.identity(column)));
        }
        List<Assignment> assignments = List.copyOf(level.values());
        return Lists.all(assignments, Assignment::isIdentity)
                ? Plans.select(plan, Assignment.targets(assignments))
                : new Project(plan, assignments);
    }

    /// The attributes that it reads, those on which its subqueries are correlated included.
    private static Set<Attribute> reads(Expr expr) {
        Set<Attribute> read = new HashSet<>();
        expr.forEach(node -> {
            if (node instanceof Attribute column) {
                read.add(column);
            } else if (node instanceof Subquery subquery) {
                read.addAll(Plans.outerReferences(subquery.plan()));
            }
        });
        return read;
    }

    /// After DISTINCT only the select list is left to order by.
    private static Expr readSelected(Expr key, QueryBlock block) {
        Expr rewritten = key.transformDown(node -> {
            for (Assignment item : block.items()) {
                if (!(node instanceof Literal) && item.value().equals(node)) {
                    return item.target();
                }
            }
            return node;
        });
        Set<Attribute> missing = reads(rewritten);
        Assignment.targets(block.items()).forEach(missing::remove);
        for (Attribute column : block.input().output()) {
            if (missing.contains(column)) {
                throw new QueryException(
                                SqlState.UNKNOWN_COLUMN,
                                "SELECT DISTINCT cannot be ordered by \"" + column.name()
                                        + "\", which it does not select")
                        .at(block.placeOf(column));
            }
        }
        return rewritten;
    }
}
