package dev.ingot.runtime.table;

import dev.ingot.runtime.memory.Memory;

/// Estimates how many distinct values it was given, to about 1% (HyperLogLog). For one thread.
///
/// Its hashes have no random seed, so that the same data gets the same estimates, and so the same plans.
public final class DistinctSketch {
    private static final int INDEX_BITS = 13;
    private static final int REGISTERS = 1 << INDEX_BITS;

    /// Up to this many values for each register, counting the empty registers is the better estimate.
    private static final double LINEAR_COUNTING_LOAD = 3;

    private final byte[] ranks = new byte[REGISTERS];

    /// A bijection in which each bit of the result depends on each bit of `value`.
    public static long mix(long value) {
        long mixed = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return mixed ^ (mixed >>> 31);
    }

    void add(long value) {
        long hash = mix(value);
        int register = (int) hash & (REGISTERS - 1);
        int rank = Long.numberOfLeadingZeros(hash | REGISTERS) + 1;
        if (rank > ranks[register]) {
            ranks[register] = (byte) rank;
        }
    }

    void addBytes(long address, int length) {
        add(fold(address, length));
    }

    /// One word for a run of bytes.
    public static long fold(long address, int length) {
        long state = length;
        int whole = length & -Long.BYTES;
        for (int i = 0; i < whole; i += Long.BYTES) {
            state = absorb(state, Memory.getLong(address + i));
        }
        return absorb(state, Memory.getPartialLong(address + whole, length - whole));
    }

    private static long absorb(long state, long word) {
        return Long.rotateLeft(state * 0x9E3779B97F4A7C15L, 29) ^ word;
    }

    DistinctSketch union(DistinctSketch other) {
        DistinctSketch union = new DistinctSketch();
        for (int register = 0; register < REGISTERS; register++) {
            union.ranks[register] = (byte) Math.max(ranks[register], other.ranks[register]);
        }
        return union;
    }

    long estimate() {
        return estimate(ranks);
    }

    /// The estimate from any number of registers.
    public static long estimate(byte[] ranks) {
        int registers = ranks.length;
        double biasCorrection = 0.7213 / (1 + 1.079 / registers);
        double sum = 0;
        int empty = 0;
        for (byte rank : ranks) {
            sum += 1.0 / (1L << rank);
            empty += rank == 0 ? 1 : 0;
        }
        double linear = registers * Math.log((double) registers / empty);
        return Math.round(
                linear <= LINEAR_COUNTING_LOAD * registers ? linear : biasCorrection * registers * registers / sum);
    }
}
