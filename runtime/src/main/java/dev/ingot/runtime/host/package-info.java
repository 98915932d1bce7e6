/// What the host program brings: Java values, arrays and functions. Start at [JavaValues].
@NullMarked
package dev.ingot.runtime.host;

import org.jspecify.annotations.NullMarked;
