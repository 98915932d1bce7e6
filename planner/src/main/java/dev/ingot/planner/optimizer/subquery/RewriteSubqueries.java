package dev.ingot.planner.optimizer.subquery;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.expr.Subquery;
import dev.ingot.planner.plan.ConjunctSplit;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.LateralJoin;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.Union;
import dev.ingot.planner.plan.Values;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/// Joins each subquery of an operator to that operator's input, and reads its value from the join.
public final class RewriteSubqueries implements Rule<Plan> {
    @Override
    public boolean mandatory() {
        return true;
    }

    @Override
    public Optional<Plan> rewrite(Plan plan, PlannerContext context) {
        if (!Lists.any(Plans.expressions(plan), RewriteSubqueries::hasSubquery)) {
            return Optional.empty();
        }
        AttributeIds ids = context.ids();
        Plan rewritten = switch (plan) {
            case Filter filter -> rewriteFilter(filter, ids);
            case Join join -> rewriteJoin(join, ids);
            case LateralJoin join -> new LateralSubquery(join, ids).rewrite();
            case Values values -> unionOfRows(values, ids);
            default -> {
                SubqueryJoiner joiner = new SubqueryJoiner(plan.children().getFirst(), ids);
                Plan replaced = plan.mapExpressions(joiner::replaceSubqueries);
                yield replaced.withChildren(List.of(joiner.plan()));
            }
        };
        return Optional.of(Plans.select(rewritten, plan.output()));
    }

    static boolean hasSubquery(Expr expr) {
        return expr.exists(Subquery.class::isInstance);
    }

    /// Conjuncts that are free to go first do, so that the subqueries see fewer rows.
    private static Plan rewriteFilter(Filter filter, AttributeIds ids) {
        ConjunctSplit split = ConjunctSplit.keepingRows(
                Predicates.conjuncts(filter.predicate()), filter.input(), conjunct -> !hasSubquery(conjunct));
        SubqueryJoiner joiner = new SubqueryJoiner(Plans.filter(filter.input(), split.moved()), ids);
        split.kept().forEach(joiner::filter);
        return joiner.plan();
    }

    private static Plan rewriteJoin(Join join, AttributeIds ids) {
        if (join.type() == JoinType.INNER) {
            ConjunctSplit split = ConjunctSplit.keepingRows(
                    Predicates.conjuncts(join.condition()), join, conjunct -> !hasSubquery(conjunct));
            return Plans.filter(join.withCondition(Predicates.and(split.moved())), split.kept());
        }
        if (join.condition().exists(node -> reads(node, join.left()) && reads(node, join.right()))) {
            return DependentJoins.of(join, ids);
        }
        SubqueryJoiner left = new SubqueryJoiner(join.left(), ids);
        SubqueryJoiner right = new SubqueryJoiner(join.right(), ids);
        Expr condition = join.condition()
                .transformDown(node -> node instanceof Subquery
                        ? (reads(node, join.right()) ? right : left).replaceSubqueries(node)
                        : node);
        return join.withCondition(condition).withChildren(List.of(left.plan(), right.plan()));
    }

    /// Whether `node` is a subquery that reads columns of `side`, itself or in its operands.
    private static boolean reads(Expr node, Plan side) {
        return node instanceof Subquery
                && !Collections.disjoint(Plans.outerReferences(new Filter(Plans.oneRow(), node)), side.output());
    }

    static Plan unionOfRows(Values values, AttributeIds ids) {
        if (values.rows().size() == 1) {
            return new Project(
                    Plans.oneRow(),
                    Assignment.zip(values.output(), values.rows().getFirst()));
        }
        return new Union(
                Lists.map(
                        values.rows(),
                        row -> new Project(Plans.oneRow(), Assignment.zip(ids.copies(values.output()), row))),
                values.output());
    }
}
