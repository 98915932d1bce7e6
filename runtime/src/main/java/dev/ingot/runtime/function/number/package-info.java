/// Arithmetic and mathematics. Overflow and division by zero are errors, and decimals are exact.
///
/// [DecimalOperators] picks the cheapest method of [DecimalArithmetic] that is right for the operand types.
@NullMarked
package dev.ingot.runtime.function.number;

import org.jspecify.annotations.NullMarked;
