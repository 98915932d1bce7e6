/// Builds and runs pipelines. Start at [PipelineBuilder], then [PipelineWorker].
///
/// A pipeline works on a batch in *steps*: short loops, each a method, that narrow a selection of row positions.
/// Rows never move between steps. An operator that multiplies rows starts a new *segment*, whose [Feed] keeps a
/// cursor and hands on a bounded batch at a time, so a pipeline can stop after any batch and carry on later.
@NullMarked
package dev.ingot.codegen.pipeline;

import org.jspecify.annotations.NullMarked;
