package dev.ingot.runtime.window;

import java.util.function.IntPredicate;

/// A search whose cost is the logarithm of its distance from a guess.
final class Gallop {
    private Gallop() {}

    /// The first index from `low` up to `high` that is `reached`, or else `high`. All after such an index are too.
    static int first(int low, int high, int guess, IntPredicate reached) {
        int at = Math.clamp(guess, low, high);
        if (at == high || reached.test(at)) {
            high = at;
            for (long step = 1; high - step >= low; step *= 2) {
                int probe = (int) (high - step);
                if (!reached.test(probe)) {
                    low = probe + 1;
                    break;
                }
                high = probe;
            }
        } else {
            low = at + 1;
            for (long step = 0; low + step < high; step = 2 * step + 1) {
                int probe = (int) (low + step);
                if (reached.test(probe)) {
                    high = probe;
                    break;
                }
                low = probe + 1;
            }
        }
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (reached.test(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
}
