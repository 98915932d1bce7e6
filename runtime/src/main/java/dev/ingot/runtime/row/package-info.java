/// Fixed-width rows off the heap, as joins and aggregates keep them. Start at [RowPage].
///
/// Every row starts with a 64-bit *key word*: the key itself where that fits, and otherwise a hash of it. This
/// package and the tables read only that word. The rest of a row is laid out, written and read by generated code.
@NullMarked
package dev.ingot.runtime.row;

import org.jspecify.annotations.NullMarked;
