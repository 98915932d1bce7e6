package dev.ingot.runtime.filter;

import dev.ingot.runtime.kernel.Masks;
import dev.ingot.runtime.vector.Dictionary;
import dev.ingot.runtime.vector.Selections;
import org.jspecify.annotations.Nullable;

/// Turns a test of values into a test of dictionary codes, by running it once on each entry.
///
/// It remembers one dictionary. Threads may share it as long as they all bring the same one.
final class PassingCodes {
    private record Known(Dictionary dictionary, ValueMatcher codes, long mask) {}

    private final ValueMatcher values;
    private volatile @Nullable Known known;

    PassingCodes(ValueMatcher values) {
        this.values = values;
    }

    ValueMatcher of(Dictionary dictionary, Workspace workspace) {
        Known last = known;
        return (last != null && last.dictionary() == dictionary ? last : learn(dictionary, workspace)).codes();
    }

    private synchronized Known learn(Dictionary dictionary, Workspace workspace) {
        Known last = known;
        if (last != null && last.dictionary() == dictionary) {
            return last;
        }
        Known learned = dictionary.sorted() && values instanceof StringOrderMatcher order
                ? new Known(dictionary, order.onCodes(dictionary), 0)
                : testEntries(dictionary, workspace);
        known = learned;
        if (last != null && last.mask() != 0) {
            workspace.allocator.free(last.mask());
        }
        return learned;
    }

    private Known testEntries(Dictionary dictionary, Workspace workspace) {
        int size = dictionary.size();
        long mask = workspace.allocator.allocate(Masks.bytesFor(size));
        for (int first = 0; first < size; first += workspace.capacity) {
            int count = Math.min(size - first, workspace.capacity);
            values.test(dictionary.entries().from(first), Selections.IDENTITY, count, mask + (first >>> 3), workspace);
        }
        return new Known(dictionary, IntegerMatchers.ofMask(mask, size), mask);
    }
}
