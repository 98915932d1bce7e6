/// Batches on their way out of memory, to a spill file or a shuffle: [BatchScatter] deals rows out to partitions, and
/// [BatchCodec] turns a batch into bytes and back.
///
/// - Nothing here knows of files or plans, and each object is for one thread.
/// - Rows keep their order within a partition.
@NullMarked
package dev.ingot.runtime.partition;

import org.jspecify.annotations.NullMarked;
