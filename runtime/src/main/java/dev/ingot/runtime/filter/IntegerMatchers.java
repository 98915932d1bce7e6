package dev.ingot.runtime.filter;

import dev.ingot.runtime.kernel.BitmapKernel;
import dev.ingot.runtime.kernel.BloomKernel;
import dev.ingot.runtime.kernel.Masks;
import dev.ingot.runtime.kernel.RangeKernel;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.Integers;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import org.agrona.collections.LongHashSet;

/// Tests of whether an integer is in a set, each suited to one shape of set.
final class IntegerMatchers {
    /// Up to this many runs of consecutive integers are tested one after the other.
    private static final int MOST_RANGES = 4;

    /// The same, when the other choice is a hash set.
    private static final int MOST_SCATTERED_RANGES = 12;

    /// The most integers that a list may span and still become a bitmap.
    private static final long WIDEST_BITMAP = 1 << 18;

    private IntegerMatchers() {}

    static NumberMatcher of(Range range) {
        return anyOf(List.of(range));
    }

    static NumberMatcher of(KeySet keys) {
        return switch (keys) {
            case KeySet.Bounds(Range range) -> of(range);
            case KeySet.Bitmap bitmap ->
                bitmap.range().size() <= WIDEST_BITMAP ? rangesOrBitmap(bitmap) : new InBitmap(bitmap);
            case KeySet.Bloom bloom -> new InBloom(bloom);
        };
    }

    static NumberMatcher of(List<Long> values, Arena constants) {
        List<Range> runs = runs(values);
        if (runs.size() <= MOST_RANGES) {
            return anyOf(runs);
        }
        Range range = runs.getFirst().span(runs.getLast());
        if (range.size() > WIDEST_BITMAP) {
            return runs.size() <= MOST_SCATTERED_RANGES ? anyOf(runs) : InHashSet.of(values);
        }
        long bits = constants.allocate(Masks.bytesFor(range.size()));
        Masks.clear(bits, (int) range.size());
        for (long value : values) {
            Bitmaps.set(bits, (int) (value - range.min()));
        }
        return new InBitmap(new KeySet.Bitmap(range, bits));
    }

    /// The test for the positions of the bits that are set among a mask's first `size`. It may keep using the mask.
    static NumberMatcher ofMask(long mask, int size) {
        return size == 0 ? anyOf(List.of()) : rangesOrBitmap(new KeySet.Bitmap(new Range(0, size - 1), mask));
    }

    /// A few ranges are tested several times as fast as a bitmap is.
    private static NumberMatcher rangesOrBitmap(KeySet.Bitmap bitmap) {
        long mask = bitmap.bits();
        long min = bitmap.range().min();
        int size = (int) bitmap.range().size();
        List<Range> runs = new ArrayList<>();
        int start = Masks.next(mask, size, 0, true);
        while (start < size) {
            if (runs.size() == MOST_RANGES) {
                return new InBitmap(bitmap);
            }
            int end = Masks.next(mask, size, start, false);
            runs.add(new Range(min + start, min + end - 1));
            start = Masks.next(mask, size, end, true);
        }
        return anyOf(runs);
    }

    private static List<Range> runs(List<Long> values) {
        List<Range> runs = new ArrayList<>();
        for (long value : new TreeSet<>(values)) {
            boolean continues = !runs.isEmpty() && runs.getLast().max() + 1 == value;
            runs.add(new Range(continues ? runs.removeLast().min() : value, value));
        }
        return runs;
    }

    private static NumberMatcher anyOf(List<Range> ranges) {
        return new AnyMatcher(ranges.stream().map(InRange::new).toList());
    }

    private record InRange(Range range) implements NumberMatcher {
        @Override
        public void testPacked(long values, int width, int count, long mask, Workspace workspace) {
            RangeKernel.integers(values, width, count, range, mask);
        }
    }

    private record InBitmap(KeySet.Bitmap keys) implements NumberMatcher {
        @Override
        public void testPacked(long values, int width, int count, long mask, Workspace workspace) {
            BitmapKernel.contains(values, width, count, keys, mask, workspace.kernels);
        }

        @Override
        public int sparsity(int width) {
            return 2;
        }
    }

    private record InBloom(KeySet.Bloom keys) implements NumberMatcher {
        @Override
        public void testPacked(long values, int width, int count, long mask, Workspace workspace) {
            BloomKernel.mayContain(values, width, count, keys, mask, workspace.kernels);
        }
    }

    private record InHashSet(LongHashSet set) implements NumberMatcher {
        static InHashSet of(List<Long> values) {
            LongHashSet set = IntegerSets.withRoomFor(values.size());
            set.addAll(values);
            return new InHashSet(set);
        }

        @Override
        public void testPacked(long values, int width, int count, long mask, Workspace workspace) {
            Masks.clear(mask, count);
            for (int i = 0; i < count; i++) {
                if (set.contains(Integers.get(values, width, i))) {
                    Bitmaps.set(mask, i);
                }
            }
        }
    }
}
