/// Rows on their way between Spark and Ingot. Start at [Inputs] and [Outputs].
///
/// - Between Ingot's operators, a `ColumnarBatch` is an [IngotBatch], which wraps vectors and copies nothing.
/// - A batch lasts until the next one is asked for, as those of Spark's own readers do.
@NullMarked
package dev.ingot.spark.data;

import org.jspecify.annotations.NullMarked;
