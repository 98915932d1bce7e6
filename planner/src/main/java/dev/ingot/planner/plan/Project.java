package dev.ingot.planner.plan;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.tree.Lists;
import java.util.List;
import java.util.function.UnaryOperator;

/// Computes its output from each input row.
public record Project(Plan input, List<Assignment> assignments) implements Plan {
    @Override
    public List<Attribute> output() {
        return Assignment.targets(assignments);
    }

    @Override
    public List<Plan> children() {
        return List.of(input);
    }

    @Override
    public Plan withChildren(List<Plan> children) {
        return new Project(children.getFirst(), assignments);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expr> rewrite) {
        return new Project(input, Lists.map(assignments, assignment -> assignment.map(rewrite)));
    }
}
