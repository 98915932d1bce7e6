package dev.ingot.runtime.memory;

/// Java has no prefetch instruction, but a short loop of plain loads keeps many cache misses in flight.
public final class Prefetch {
    @SuppressWarnings("unused")
    private static long loaded;

    private Prefetch() {}

    /// Takes something of every value that such a loop has loaded, so that the JIT keeps the loads.
    public static void keep(long seen) {
        loaded = seen;
    }
}
