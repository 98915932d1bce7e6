package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.AnalysisExpr;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Subquery;
import dev.ingot.planner.expr.Substitution;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.type.DataType;
import java.util.List;

/// A subquery that reads aggregates of the query around it, until [ResolveAggregateFunctions] gives them columns.
///
/// @param placeholders what the subquery reads in place of each aggregate
record OuterAggregates(Expr subquery, List<Attribute> placeholders, List<Expr> aggregates) implements AnalysisExpr {
    @Override
    public DataType type() {
        return subquery.type();
    }

    @Override
    public List<Expr> children() {
        return Lists.concat(List.of(subquery), aggregates);
    }

    @Override
    public Expr withChildren(List<Expr> children) {
        return new OuterAggregates(children.getFirst(), placeholders, children.subList(1, children.size()));
    }

    @Override
    public String describe(List<String> children) {
        return children.getFirst();
    }

    /// The subquery itself, once `aggregates` read the columns of an operator.
    Expr inlined() {
        Substitution values = Substitution.of(placeholders, aggregates);
        return ((Subquery) subquery).mapPlan(plan -> Plans.mapAttributes(plan, values::apply));
    }
}
