/// Pipeline breakers that keep rows in the order of their source. Start at [BatchStore].
///
/// - Batches are kept as they arrive, column by column, so a later scan hands them out without copying.
/// - What is kept lasts until the query's allocator closes.
@NullMarked
package dev.ingot.runtime.store;

import org.jspecify.annotations.NullMarked;
