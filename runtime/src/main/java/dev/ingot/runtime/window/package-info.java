/// Window functions over rows that are sorted by partition and order. Start at [Partitions], then [WindowFunction].
///
/// - A row is known by its index in that order. Any batch of rows can be computed by itself, at a cost that does not
///   depend on what came before it, so threads share a large partition as they do many small ones.
/// - Aggregates are generated code that this package only directs: see [Folder].
@NullMarked
package dev.ingot.runtime.window;

import org.jspecify.annotations.NullMarked;
