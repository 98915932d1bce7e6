package dev.ingot.runtime.kernel;

import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

import jdk.incubator.vector.LongVector;

/// The SIMD twin of [Hashing].
final class VectorHashing {
    private VectorHashing() {}

    /// Hashes the whole vectors among `count` words, and returns how many words those hold.
    static int mixAll(long words, int count, long hashes) {
        int whole = count & -Vectors.LONG_LANES;
        for (int i = 0; i < whole; i += Vectors.LONG_LANES) {
            LongVector hash = Vectors.longs(words + 8L * i).lanewise(XOR, Hashing.SEED);
            hash = hash.lanewise(XOR, hash.lanewise(LSHR, Hashing.SHIFT)).mul(Hashing.FIRST_MULTIPLIER);
            hash = hash.lanewise(XOR, hash.lanewise(LSHR, Hashing.SHIFT)).mul(Hashing.SECOND_MULTIPLIER);
            Vectors.put(hashes + 8L * i, hash.lanewise(XOR, hash.lanewise(LSHR, Hashing.SHIFT)));
        }
        return whole;
    }
}
