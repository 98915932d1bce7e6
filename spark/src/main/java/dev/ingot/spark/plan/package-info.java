/// Puts Ingot's operators in the place of Spark's, and runs them.
///
/// Start at [Conversion]. Each operator that Ingot takes stays in the tree, inside an [IngotOperatorExec]. An
/// [IngotPipelinesExec] heads each run of them, and executes it as one query in each task.
///
/// - The conversion comes after all of Spark's planning, and under adaptive execution once for each stage. Spark's
///   rules therefore see only its own joins and aggregates, and work as they do without Ingot.
/// - No partitioning changes. An order changes only where nothing relies on it.
@NullMarked
package dev.ingot.spark.plan;

import org.jspecify.annotations.NullMarked;
