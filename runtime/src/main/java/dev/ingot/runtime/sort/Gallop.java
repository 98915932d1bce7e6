package dev.ingot.runtime.sort;

import java.util.function.IntPredicate;

/// A search whose cost is the logarithm of its distance from a guess.
public final class Gallop {
    private Gallop() {}

    /// The first index from `low` up to `high` that is `reached`, or else `high`. All after such an index are too.
    public static int first(int low, int high, int guess, IntPredicate reached) {
        int at = Math.clamp(guess, low, high);
        boolean backwards = at == high || reached.test(at);
        high = backwards ? at : high;
        low = backwards ? low : at + 1;
        // Steps double away from the guess until one overshoots, and the interval then halves.
        for (long step = 1; low < high; ) {
            boolean halving = step > high - low;
            int probe = halving ? (low + high) >>> 1 : (int) (backwards ? high - step : low + step - 1);
            boolean isReached = reached.test(probe);
            high = isReached ? probe : high;
            low = isReached ? low : probe + 1;
            step = !halving && isReached == backwards ? 2 * step : Long.MAX_VALUE;
        }
        return low;
    }
}
