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
        if (around.clause() == Clause.VALUES) {
            throw QueryException.unsupported("a subquery in VALUES");
        }
        List<Expr> operands = around.resolveAll(subquery.children());
        Plan plan = analyze(subquery, outerScope());
        return switch (subquery.kind()) {
            case EXISTS -> new Subquery(subquery.kind(), operands, plan);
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
        };
    }

    /// The outer columns that it reads, which Spark puts in the name of a result column.
    List<Attribute> outerReferences(UnresolvedSubquery subquery) {
        OuterScope outer = outerScope();
        analyze(subquery, outer);
        return outer.references();
    }

    private OuterScope outerScope() {
        return new OuterScope(around.scopes(), around.environment().outer());
    }

    private Plan analyze(UnresolvedSubquery subquery, OuterScope outer) {
        return around.environment().inside(outer).analyze(subquery.plan());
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
