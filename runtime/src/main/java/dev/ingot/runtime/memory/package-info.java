/// Off-heap memory. Start at [Memory], the only class that touches an address, and [Allocator], which owns blocks.
///
/// - Bytes are reserved from a [MemoryBudget] before they are allocated, and freed when their allocator closes.
/// - What the budget refuses a query comes from its [SpillSpace], as a [SpillFile] or as mapped blocks.
/// - Blocks are not padded: nothing may read or write past the bytes that it asked for.
/// - With `-Dingot.memory.checked=true`, as in tests, every access is checked against the live blocks.
@NullMarked
package dev.ingot.runtime.memory;

import org.jspecify.annotations.NullMarked;
