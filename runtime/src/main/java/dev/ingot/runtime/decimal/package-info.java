/// Exact arithmetic on the unscaled integers behind decimals, without heap allocation.
///
/// [Int128] works on values held as two longs. [Int256] holds the intermediates that do not fit in those.
/// Nothing here knows SQL's result types or raises its errors.
@NullMarked
package dev.ingot.runtime.decimal;

import org.jspecify.annotations.NullMarked;
