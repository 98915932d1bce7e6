package dev.ingot.planner.unresolved;

import dev.ingot.planner.expr.AnalysisExpr;
import dev.ingot.planner.expr.Expr;
import dev.ingot.runtime.error.Span;
import dev.ingot.runtime.type.DataType;
import java.util.List;

/// An expression that has no type yet. It describes itself as Spark names a result column.
public sealed interface UnresolvedExpr extends AnalysisExpr
        permits UnresolvedColumn,
                UnresolvedParameter,
                UnresolvedStar,
                UnresolvedOperator,
                UnresolvedFunction,
                UnresolvedWindow,
                UnresolvedCast,
                UnresolvedSubquery,
                NestedSyntax,
                TypedLiteral {
    Span span();

    @Override
    default DataType type() {
        throw new IllegalStateException(getClass().getSimpleName() + " has no type before analysis");
    }

    @Override
    default List<Expr> children() {
        return List.of();
    }

    @Override
    default Expr withChildren(List<Expr> children) {
        return this;
    }
}
