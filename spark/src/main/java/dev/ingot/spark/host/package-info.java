/// What an executor lends to Ingot: memory, disk and a thread. Start at [TaskHost].
///
/// - A task's work stays on the task's thread.
/// - Whatever a task allocates is charged to Spark's memory manager, and is freed when the task ends in any way.
@NullMarked
package dev.ingot.spark.host;

import org.jspecify.annotations.NullMarked;
