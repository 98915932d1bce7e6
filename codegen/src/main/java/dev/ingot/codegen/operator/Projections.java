package dev.ingot.codegen.operator;

import dev.ingot.codegen.expression.Columns;
import dev.ingot.codegen.pipeline.PipelineBuilder;
import dev.ingot.codegen.pipeline.Step;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.tree.Lists;
import java.util.ArrayList;
import java.util.List;

/// A projection. It usually adds no loop: each value is computed in the loops that need it, for the rows that are
/// left by then.
public final class Projections {
    /// Above this, a value is computed once and stored. Stacked projections could otherwise grow exponentially.
    private static final int LAZY_WEIGHT = 48;

    private Projections() {}

    public static void apply(PipelineBuilder pipeline, List<Assignment> assignments) {
        Columns columns = pipeline.columns();
        List<Assignment> eager = new ArrayList<>();
        for (Assignment assignment : assignments) {
            Expr value = assignment.value();
            if (value.equals(assignment.target())) {
                continue;
            }
            if (value.isDeterministic() && columns.weight(value) <= LAZY_WEIGHT) {
                columns.bind(assignment.target(), value);
            } else {
                eager.add(assignment);
            }
        }
        if (!eager.isEmpty()) {
            Step step = pipeline.step("project");
            List<Attribute> stored = pipeline.remember(
                    step, Lists.map(eager, assignment -> step.row().evaluate(assignment.value())));
            for (int i = 0; i < eager.size(); i++) {
                columns.bind(eager.get(i).target(), columns.reader(stored.get(i)));
            }
        }
    }
}
