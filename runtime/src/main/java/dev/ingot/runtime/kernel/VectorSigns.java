package dev.ingot.runtime.kernel;

import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.OR;

import jdk.incubator.vector.LongVector;

/// Builds a mask word from the signs of 64-bit lanes.
///
/// Kernels on such lanes compute each verdict as a sign and use no `VectorMask`, because on x86 C2 does not compile a
/// mask of two lanes, and on NEON moving one to a scalar register takes longer than the test.
final class VectorSigns {
    /// How far each lane is from the last.
    private static final LongVector DISTANCES =
            LongVector.zero(Vectors.LONGS).addIndex(1).neg().add(Vectors.LONG_LANES - 1);

    private VectorSigns() {}

    /// Adds the signs of the next rows to `word`, which starts as zero.
    static LongVector shiftIn(LongVector word, LongVector signs) {
        return word.lanewise(LSHR, Vectors.LONG_LANES).or(signs.and(Long.MIN_VALUE));
    }

    /// The mask word, once 64 rows have been shifted in.
    static long join(LongVector word) {
        return word.lanewise(LSHR, DISTANCES).reduceLanes(OR);
    }
}
