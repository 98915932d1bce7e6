/// Functions that choose among their operands, or fail on purpose. Most conditionals need no method, since the analyzer
/// expands them into CASE.
@NullMarked
package dev.ingot.runtime.function.logic;

import org.jspecify.annotations.NullMarked;
