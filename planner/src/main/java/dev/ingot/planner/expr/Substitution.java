package dev.ingot.planner.expr;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/// Puts expressions in the place of attributes. It does not look into the plans of subqueries.
public record Substitution(Map<Attribute, ? extends Expr> values) implements UnaryOperator<Expr> {
    /// Rewrites what reads the assignments' targets to read their input.
    public static Substitution of(List<Assignment> assignments) {
        Map<Attribute, Expr> values = HashMap.newHashMap(assignments.size());
        assignments.forEach(assignment -> values.put(assignment.target(), assignment.value()));
        return new Substitution(values);
    }

    /// Replaces each attribute with the expression at the same position.
    public static Substitution of(List<Attribute> attributes, List<? extends Expr> replacements) {
        return of(Assignment.zip(attributes, replacements));
    }

    @Override
    public Expr apply(Expr expr) {
        if (expr instanceof Attribute attribute) {
            Expr value = values.get(attribute);
            return value == null || value.equals(attribute) ? attribute : value;
        }
        return expr.mapChildren(this);
    }
}
