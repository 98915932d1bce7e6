/// Shuffles and broadcasts of batches, on Spark's transport. Start at [IngotShuffleExec].
///
/// - Both extend Spark's own operators, so adaptive execution, reuse and recovery treat them as they do those.
/// - A row goes to the partition that Spark would give it, so either side of a join may be shuffled by either engine.
/// - Either engine may read what they wrote.
@NullMarked
package dev.ingot.spark.exchange;

import org.jspecify.annotations.NullMarked;
