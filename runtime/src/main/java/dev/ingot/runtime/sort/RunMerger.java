package dev.ingot.runtime.sort;

/// Merges two neighbouring sorted runs. Any stretch of the result can be made by itself, so threads share one merge
/// evenly whatever the keys are.
///
/// @param left the first run, which ends where `right` starts
record RunMerger(NormalizedKey key, long left, long right, long end) {
    /// Writes the result's entries from index `from` up to index `to` to their places in `target`.
    void merge(long from, long to, long target) {
        long takenLeft = takenFromLeft(from);
        long nextLeft = Entries.at(left, takenLeft);
        long nextRight = Entries.at(right, from - takenLeft);
        for (long index = from; index < to; index++) {
            boolean fromRight = nextLeft == right || (nextRight < end && precedes(nextRight, nextLeft));
            Entries.copy(fromRight ? nextRight : nextLeft, Entries.at(target, index));
            nextLeft += fromRight ? 0 : Entries.BYTES;
            nextRight += fromRight ? Entries.BYTES : 0;
        }
    }

    /// How many of the result's first `count` entries come from the left run, which wins ties.
    private long takenFromLeft(long count) {
        long low = Math.max(0, count - (end - right) / Entries.BYTES);
        long high = Math.min(count, (right - left) / Entries.BYTES);
        while (low < high) {
            long middle = (low + high) >>> 1;
            if (precedes(Entries.at(right, count - middle - 1), Entries.at(left, middle))) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    private boolean precedes(long first, long second) {
        return key.precedes(Entries.word(first), Entries.row(first), Entries.word(second), Entries.row(second));
    }
}
