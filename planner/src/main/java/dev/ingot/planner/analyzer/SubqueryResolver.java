package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Subquery;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.unresolved.UnresolvedSubquery;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.type.DataType;
import java.util.ArrayList;
import java.util.List;

/// Analyzes a subquery with the columns around it in reach.
record SubqueryResolver(ExpressionResolver around) {
    Expr resolve(UnresolvedSubquery subquery) {

        List<Expr> operands = around.resolveAll(subquery.children());
        Environment environment = around.environment();
        OuterScope outer = new OuterScope(around);
        Plan plan = environment.inside(outer).analyze(subquery.plan());
        around.log().recordOuterNames(subquery, outer.namesRead(plan));
        return outer.withAggregates(
                switch (subquery.kind()) {
                    case EXISTS, LATERAL -> new Subquery(subquery.kind(), operands, plan);
                    case IN -> in(operands, plan);
                    case SCALAR -> {
                        if (plan.output().size() != 1) {
                            throw new QueryException(
                                    AnalysisErrors.SUBQUERY_NOT_SCALAR,
                                    "a subquery that is used as a value must have one column, not "
                                            + plan.output().size());
                        }
                        yield new Subquery(subquery.kind(), operands, plan);
                    }
                });
    }

    private Expr in(List<Expr> operands, Plan plan) {
        List<Attribute> columns = plan.output();
        if (columns.size() != operands.size()) {
            throw new QueryException(
                    SqlState.TYPE_MISMATCH,
                    "IN has " + operands.size() + " on its left and " + columns.size()
                            + " in its subquery: the numbers of" + " columns must be equal");
        }
        List<DataType> types = new ArrayList<>();
        for (Expr operand : operands) {
            types.add(CommonTypes.require("IN", List.of(operand, columns.get(types.size()))));
        }
        return new Subquery(
                Subquery.Kind.IN,
                around.coercion().castEach(operands, types),
                WidenSetOperationTypes.castColumns(plan, types, around.environment()));
    }
}
