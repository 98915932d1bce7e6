package dev.ingot.spark.translate;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.tree.Lists;
import java.util.LinkedHashSet;
import java.util.List;

/// What one of Spark's operators has become.
///
/// @param columns the plan's column for each that the operator gives, in Spark's order; one may stand for several
record Relation(Plan plan, List<Attribute> columns) {
    Relation(Plan plan) {
        this(plan, plan.output());
    }

    /// The columns whose values are `values`, of which only those that are not columns already are computed.
    static Relation of(Plan input, List<Expr> values, AttributeIds ids) {
        List<Assignment> assignments = asColumns(values, ids);
        List<Attribute> columns = Assignment.targets(assignments);
        return new Relation(
                Lists.all(assignments, Assignment::isIdentity)
                        ? input
                        : new Project(input, List.copyOf(new LinkedHashSet<>(assignments))),
                columns);
    }

    /// A column for each value: itself if it is one, and otherwise a new one.
    static List<Assignment> asColumns(List<Expr> values, AttributeIds ids) {
        return Lists.map(
                values,
                value -> value instanceof Attribute column
                        ? Assignment.identity(column)
                        : new Assignment(ids.freshFor(value), value));
    }

    /// The same columns, from an operator that passes them on.
    Relation under(Plan parent) {
        return new Relation(parent, columns);
    }
}
