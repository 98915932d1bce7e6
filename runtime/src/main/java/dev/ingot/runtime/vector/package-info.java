/// Columns of values off the heap, in Arrow's layouts. Start at [ColumnVector] and [Encoding].
///
/// - What lies under a NULL is arbitrary: never follow a view, an offset or a code there.
/// - A selection is the address of ascending 32-bit row positions, and comes with their count.
/// - Vectors own no memory. Whoever made one says how long it lasts.
@NullMarked
package dev.ingot.runtime.vector;

import org.jspecify.annotations.NullMarked;
