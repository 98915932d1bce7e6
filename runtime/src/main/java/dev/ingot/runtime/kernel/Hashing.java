package dev.ingot.runtime.kernel;

import dev.ingot.runtime.memory.Memory;
import java.util.SplittableRandom;

/// Hashes 64-bit words for hash tables. Any bits of a hash may be used, whatever pattern the keys have.
///
/// It is a bijection, so distinct words never share a hash, and it differs from one JVM to the next.
public final class Hashing {
    static final long SEED = new SplittableRandom().nextLong();
    static final long FIRST_MULTIPLIER = 0x9E3779B97F4A7C15L;
    static final long SECOND_MULTIPLIER = 0xD6E8FEB86659FD93L;
    static final int SHIFT = 32;

    /// Two lanes are no quicker than scalar code, and NEON cannot multiply them.
    private static final boolean VECTORIZED = Simd.BITS >= 256;

    private Hashing() {}

    /// A multiplication carries low bits upwards only, so each is flanked by shifts that bring the high ones down.
    public static long mix(long word) {
        long hash = word ^ SEED;
        hash = (hash ^ hash >>> SHIFT) * FIRST_MULTIPLIER;
        hash = (hash ^ hash >>> SHIFT) * SECOND_MULTIPLIER;
        return hash ^ hash >>> SHIFT;
    }

    /// A cheaper bijection than [#mix], of which only the highest bits are well scrambled.
    public static long spread(long word) {
        return (word ^ word >>> SHIFT ^ SEED) * FIRST_MULTIPLIER;
    }

    /// Writes the [#mix] of each of `count` words. `hashes` may be `words`.
    public static void mixAll(long words, int count, long hashes) {
        portable(words, VECTORIZED ? VectorHashing.mixAll(words, count, hashes) : 0, count, hashes);
    }

    static void portable(long words, int from, int to, long hashes) {
        for (int i = from; i < to; i++) {
            Memory.putLong(hashes + 8L * i, mix(Memory.getLong(words + 8L * i)));
        }
    }
}
