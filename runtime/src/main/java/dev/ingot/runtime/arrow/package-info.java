/// Arrow in and Arrow out. Start at [ArrowSource] for a caller's vectors, and at [ArrowBatches] for results.
///
/// - A caller's buffers are retained and checked once, when they are registered. Only nested values are copied.
/// - Results are always copies, so they outlive the query and the tables that they came from.
@NullMarked
package dev.ingot.runtime.arrow;

import org.jspecify.annotations.NullMarked;
