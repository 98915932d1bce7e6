/// SQL types and schemas. Start at [DataType]; [Carrier] says how each type travels through compiled code.
@NullMarked
package dev.ingot.runtime.type;

import org.jspecify.annotations.NullMarked;
