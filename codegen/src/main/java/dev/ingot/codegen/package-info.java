/// Runs physical plans as compiled pipelines. Start at [QueryExecution].
///
/// A pipeline is generated once the stages that it reads have run, so its code is specialized to what they hold.
/// `operator` turns operators into the steps of a `pipeline`; `expression` and `value` supply what goes inside the
/// steps' loops; `code` builds the Java, and `compile` loads it.
///
/// Here, [StageRunner] picks each stage, [Producer] makes its pipelines, and [Spiller] takes over one that does not
/// fit.
@NullMarked
package dev.ingot.codegen;

import org.jspecify.annotations.NullMarked;
