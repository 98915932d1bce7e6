package dev.ingot.codegen.stage;

import dev.ingot.codegen.pipeline.PipelineBuilder;
import dev.ingot.codegen.pipeline.PipelineGroup;
import dev.ingot.planner.expr.Attribute;
import java.util.List;

/// The rows of a part of the plan that has run.
public interface Stage {
    long rows();

    /// Starts a pipeline over the rows, whose columns are `output`.
    PipelineBuilder scan(PipelineGroup group, String description, List<Attribute> output);

    /// Undoes what reading the rows did to them, so that they can be read again.
    default void rewind() {}

    /// Frees what it can, once nothing will read the rows again.
    default void release() {}
}
