/// Pipeline breakers that keep rows in the order of their source. Start at [BatchStore].
///
/// - Batches are kept as they arrive, column by column, so a later scan hands them out without copying.
/// - [SpillingStore] is for rows that may not fit in memory. It encodes its batches, and can partition them.
/// - What is kept lasts until the query's allocator closes.
@NullMarked
package dev.ingot.runtime.store;

import org.jspecify.annotations.NullMarked;
