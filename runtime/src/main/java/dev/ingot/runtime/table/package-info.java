/// Tables in memory. Start at [LoadedTable], which a [TableBuilder] makes.
///
/// - Rows stay in the order in which they came. There is no index and no pre-aggregate.
/// - A table never changes. An insert makes another, which shares memory with the first.
/// - Every guarantee comes from a [Survey] of the very vectors that scans will read.
@NullMarked
package dev.ingot.runtime.table;

import org.jspecify.annotations.NullMarked;
