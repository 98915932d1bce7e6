/// Tables for joins and grouping, off the heap. Start at [JoinTable] and [Grouper].
///
/// - A table is keyed by the rows' 64-bit key words alone, so all of it is compiled ahead and already hot when a query
///   starts. Where a word is only a hash, generated code compares the keys.
/// - Lookups take a batch, and touch all of its buckets before any of its rows, so that cache misses overlap.
/// - Large tables are partitioned by hash, and one thread fills each partition.
/// - Nothing here knows about plans or SQL text.
@NullMarked
package dev.ingot.runtime.hash;

import org.jspecify.annotations.NullMarked;
