package dev.ingot.planner.expr;

import java.util.List;
import java.util.function.UnaryOperator;

/// Gives an expression's value a name. It passes a column through when `value` is `target` itself.

public record Assignment(Attribute target, Expr value) {
    public static Assignment identity(Attribute attribute) {
        return new Assignment(attribute, attribute);
    }

    public static List<Attribute> targets(List<Assignment> assignments) {
        return assignments.stream().map(Assignment::target).toList();
    }

    public Assignment map(UnaryOperator<Expr> rewrite) {
        Expr rewritten = rewrite.apply(value);
        return rewritten.equals(value) ? this : new Assignment(target, rewritten);
    }
}
