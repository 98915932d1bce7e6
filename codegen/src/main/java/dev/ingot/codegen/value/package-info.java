/// SQL values in generated code. Start at [Shape], what is known of a value as its code is generated, and [SqlValue].
///
/// The parts of a NULL are arbitrary. They may be added and compared, but an address or a code is never followed.
@NullMarked
package dev.ingot.codegen.value;

import org.jspecify.annotations.NullMarked;
