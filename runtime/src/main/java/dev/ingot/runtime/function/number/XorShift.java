package dev.ingot.runtime.function.number;

import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.digest.HashAlgorithm;
import java.util.Random;

/// The generator behind Spark's `rand(seed)`, so that a seed gives the values of Spark's first partition.
public final class XorShift extends Random {
    private static final long serialVersionUID = 1;
    private static final int SCRAMBLE_SEED = 0x3C074A61;

    private long state;

    /// The sequence of a call's constant operand. NULL stands for 0.
    public static XorShift seededBy(CallSite call, int operand) {
        return new XorShift((Long) call.requiredConstant(operand).orElse(0L));
    }

    private XorShift(long seed) {
        long low = HashAlgorithm.MURMUR3.ofLong(Long.reverseBytes(seed), SCRAMBLE_SEED);
        state = HashAlgorithm.MURMUR3.ofLong(Long.reverseBytes(seed), low) << Integer.SIZE | (low & 0xFFFF_FFFFL);
    }

    @Override
    protected int next(int bits) {
        state ^= state << 21;
        state ^= state >>> 35;
        state ^= state << 4;
        return (int) (state & ((1L << bits) - 1));
    }
}
