/// Precompiled loops over off-heap values. Start at [Simd], which decides how they run, and [RangeKernel].
///
/// - A test writes a mask: one bit a row, in whole 64-bit words, with the bits past the last row clear.
/// - Each `Kernel` class holds the portable loop. It gives the whole blocks of 64 rows to its `Vector` twin, if there
///   is SIMD, and finishes the rest itself, so nothing reads past a buffer.
/// - Only classes named `Vector...` mention the Vector API, and none of them is loaded without it.
/// - A vector loop is written out for each element type, because C2 turns the Vector API into instructions only where
///   it sees one constant species.
@NullMarked
package dev.ingot.runtime.kernel;

import org.jspecify.annotations.NullMarked;
