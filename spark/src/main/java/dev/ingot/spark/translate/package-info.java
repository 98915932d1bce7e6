/// Spark's physical operators and expressions as Ingot's logical plans.
///
/// Start at [Translator]. The driver translates each operator alone, to learn whether Ingot can run it; a task
/// translates a whole run of them over its own inputs.
///
/// - What is translated gives Spark's answer, also where Ingot's SQL does not. Anything else is refused with a
///   [dev.ingot.runtime.error.QueryException], whose reason the user sees in EXPLAIN.
/// - Operators meet by the position of their columns, so one engine's partial aggregate feeds the other's final one.
/// - Spark's classes are spelled out in full wherever Ingot has one of the same name.
@NullMarked
package dev.ingot.spark.translate;

import org.jspecify.annotations.NullMarked;
