/// A long run of mixed statements that looks for leaks. Start at [Soak].
@NullMarked
package dev.ingot.jmh.soak;

import org.jspecify.annotations.NullMarked;
