/// The conversions between types. [CastBinder] chooses among them.
@NullMarked
package dev.ingot.runtime.function.cast;

import org.jspecify.annotations.NullMarked;
