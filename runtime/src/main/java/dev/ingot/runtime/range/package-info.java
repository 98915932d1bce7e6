/// The index behind joins on inequalities. Start at [RangeIndex].
@NullMarked
package dev.ingot.runtime.range;

import org.jspecify.annotations.NullMarked;
