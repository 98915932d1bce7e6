package dev.ingot.codegen.operator;

import dev.ingot.codegen.pipeline.PipelineBuilder;
import dev.ingot.codegen.pipeline.Step;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;

/// A filter: one loop that narrows the selection.
public final class Filters {
    private Filters() {}

    public static void apply(PipelineBuilder pipeline, Expr predicate) {
        if (!predicate.equals(Literal.TRUE)) {
            Step step = pipeline.step("filter");
            step.keepIf(step.row().test(predicate));
        }
    }
}
