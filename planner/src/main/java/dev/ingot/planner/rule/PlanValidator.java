package dev.ingot.planner.rule;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.Expand;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.Shared;
import dev.ingot.planner.plan.Union;
import dev.ingot.planner.plan.Values;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.type.DataType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// Checks what every rewrite of an analyzed plan must keep true.
final class PlanValidator {
    private final Set<Attribute> outer;
    private final Set<Attribute> defined = new HashSet<>();
    private final List<String> faults = new ArrayList<>();

    private PlanValidator(Set<Attribute> outer) {
        this.outer = outer;
    }

    /// What is wrong with `after` standing in place of `before`, if anything.
    static Optional<String> findFault(Plan before, Plan after) {
        if (!after.output().equals(before.output()) || !types(after.output()).equals(types(before.output()))) {
            return Optional.of("changed the output");
        }
        PlanValidator validator = new PlanValidator(Plans.outerReferences(before));
        validator.check(after);
        return validator.faults.stream().findFirst();
    }

    private void check(Plan plan) {
        Set<Attribute> visible = new HashSet<>(outer);
        for (Plan input : plan.children()) {
            check(input);
            visible.addAll(input.output());
        }
        for (Expr expr : Plans.expressions(plan)) {
            for (Attribute attribute : expr.references()) {
                require(visible.contains(attribute), "reads a column that no input gives", attribute);
            }
        }
        for (Attribute attribute : Plans.definedBy(plan)) {
            require(defined.add(attribute), "defines a column twice", attribute);
        }
        switch (plan) {
            case Project project -> project.assignments().forEach(this::checkType);
            case Aggregate aggregate -> aggregate.keys().forEach(this::checkType);
            case Union union -> union.inputs().forEach(input -> checkTypes(input.output(), union));
            case Expand expand -> expand.projections().forEach(projection -> checkTypes(projection, expand));
            case Values values -> values.rows().forEach(row -> checkTypes(row, values));
            case Shared shared ->
                checkTypes(Lists.map(shared.columns(), shared.definition().output()::get), shared);
            default -> {}
        }
    }

    private void checkType(Assignment assignment) {
        require(
                assignment.value().type().equals(assignment.target().type()),
                "gives the wrong type to",
                assignment.target());
    }

    private void checkTypes(List<? extends Expr> values, Plan plan) {
        if (!types(values).equals(types(plan.output()))) {
            faults.add("feeds the wrong types to " + plan.getClass().getSimpleName());
        }
    }

    private void require(boolean holds, String fault, Attribute attribute) {
        if (!holds) {
            faults.add(fault + ": " + attribute.name());
        }
    }

    private static List<DataType> types(List<? extends Expr> values) {
        return Lists.map(values, Expr::type);
    }
}
