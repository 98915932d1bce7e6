package dev.ingot.planner.plan;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/// INTERSECT or EXCEPT. The inputs have the same types, NULLs count as equal, and the output is the left input's.
public record SetOperation(Plan left, Plan right, Kind kind, boolean all) implements AnalysisPlan {
    public enum Kind {
        INTERSECT,
        EXCEPT
    }

    @Override
    public List<Attribute> output() {
        return left.output();
    }

    @Override
    public List<Plan> children() {
        return List.of(left, right);
    }

    @Override
    public Plan withChildren(List<Plan> children) {
        return new SetOperation(children.get(0), children.get(1), kind, all);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expr> rewrite) {
        return this;
    }

    @Override
    public String describe(Function<Expr, String> printer) {
        return (kind == Kind.INTERSECT ? "Intersect" : "Except") + (all ? " all" : "");
    }
}
