package dev.ingot.planner.expr;

import dev.ingot.planner.tree.Lists;
import java.util.List;
import java.util.function.UnaryOperator;

/// Gives an expression's value a name. It passes a column through when `value` is `target` itself.
public record Assignment(Attribute target, Expr value) {
    public static Assignment identity(Attribute attribute) {
        return new Assignment(attribute, attribute);
    }

    public static List<Attribute> targets(List<Assignment> assignments) {
        return Lists.map(assignments, Assignment::target);
    }

    /// Gives each target the value at the same position.
    public static List<Assignment> zip(List<Attribute> targets, List<? extends Expr> values) {
        return Lists.zip(targets, values, Assignment::new);
    }

    public boolean isIdentity() {
        return target.equals(value);
    }

    @SuppressWarnings("ReferenceEquality") // an unchanged expression is the very same object
    public Assignment map(UnaryOperator<Expr> rewrite) {
        Expr rewritten = rewrite.apply(value);
        return rewritten == value ? this : new Assignment(target, rewritten);
    }
}
