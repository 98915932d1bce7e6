package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.AggregateFunction;
import dev.ingot.planner.expr.AnalysisExpr;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.type.DataType;
import java.util.List;
import java.util.Locale;

/// An aggregate where the text has it, until [ResolveAggregateFunctions] moves it into an operator.
record AggregateExpression(
        AggregateFunction function, List<Expr> arguments, boolean distinct, Expr filter, DataType type)
        implements AnalysisExpr {
    static boolean isIn(Expr expr) {
        return expr.exists(AggregateExpression.class::isInstance);
    }

    String name() {
        return function.name().toLowerCase(Locale.ROOT);
    }

    /// This aggregate as an operator computes it.
    AggregateCall into(Attribute target) {
        return new AggregateCall(target, function, arguments, distinct, filter);
    }

    @Override
    public List<Expr> children() {
        return Lists.concat(arguments, List.of(filter));
    }

    @Override
    public Expr withChildren(List<Expr> children) {
        return new AggregateExpression(
                function, children.subList(0, arguments.size()), distinct, children.getLast(), type);
    }

    @Override
    public String describe(List<String> children) {
        return name() + "(" + String.join(", ", children.subList(0, arguments.size())) + ")";
    }
}
