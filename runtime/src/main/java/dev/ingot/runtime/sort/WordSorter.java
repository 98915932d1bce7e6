package dev.ingot.runtime.sort;

import dev.ingot.runtime.exec.Cancellation;
import dev.ingot.runtime.memory.Memory;
import java.util.Arrays;

/// A stable radix sort of [Entries] by their unsigned words. For one thread.
public final class WordSorter {
    private static final int INSERTION_ENTRIES = 24;
    private static final int MAX_DIGIT_BITS = 11;
    private static final int MAX_PASSES = 3;

    private final Cancellation cancellation;
    private long[] cursors = new long[0];

    public WordSorter(Cancellation cancellation) {
        this.cancellation = cancellation;
    }

    /// Sorts the entries from `start` to `end`, with room for as many at `scratch`.
    public void sort(long start, long end, long scratch) {
        long count = (end - start) / Entries.BYTES;
        if (count <= INSERTION_ENTRIES) {
            insertionSort(start, end);
            return;
        }
        cancellation.check();
        // With the top bit flipped, signed comparisons give the unsigned order.
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        boolean sorted = true;
        for (long entry = start; entry < end; entry += Entries.BYTES) {
            long word = Entries.word(entry) ^ Long.MIN_VALUE;
            sorted &= word >= max;
            min = Math.min(min, word);
            max = Math.max(max, word);
        }
        if (sorted) {
            return;
        }
        // The highest bits in which words differ are sorted from the lowest digit up, and what then ties on them by
        // itself.
        int spanBits = Long.SIZE - Long.numberOfLeadingZeros(max - min);
        int widest = Math.min(MAX_DIGIT_BITS, Long.SIZE - 1 - Long.numberOfLeadingZeros(count));
        int passes = spanBits <= MAX_PASSES * widest ? Math.ceilDiv(spanBits, widest) : MAX_PASSES - 1;
        int digitBits = Math.min(widest, Math.ceilDiv(spanBits, passes));
        int shift = Math.max(0, spanBits - passes * digitBits);
        long least = min ^ Long.MIN_VALUE;
        long source = start;
        long target = scratch;
        for (int pass = 0; pass < passes; pass++) {
            distribute(source, count, target, least, shift + pass * digitBits, 1 << digitBits);
            long filled = target;
            target = source;
            source = filled;
        }
        if (source != start) {
            Memory.copy(source, start, end - start);
        }
        for (long from = start, to; shift > 0 && from < end; from = to) {
            long sortedBits = (Entries.word(from) - least) >>> shift;
            to = from + Entries.BYTES;
            while (to < end && (Entries.word(to) - least) >>> shift == sortedBits) {
                to += Entries.BYTES;
            }
            if (to - from > Entries.BYTES) {
                sort(from, to, scratch);
            }
        }
    }

    /// Copies entries in the order of one digit of `word - least`.
    private void distribute(long source, long count, long target, long least, int shift, int digits) {
        if (cursors.length < digits) {
            cursors = new long[digits];
        }
        long[] cursors = this.cursors;
        Arrays.fill(cursors, 0, digits, 0);
        long end = Entries.at(source, count);
        int mask = digits - 1;
        for (long entry = source; entry < end; entry += Entries.BYTES) {
            cursors[(int) ((Entries.word(entry) - least) >>> shift) & mask] += Entries.BYTES;
        }
        for (int digit = 0; digit < digits; digit++) {
            long bytes = cursors[digit];
            cursors[digit] = target;
            target += bytes;
        }
        for (long entry = source; entry < end; entry += Entries.BYTES) {
            long word = Entries.word(entry);
            int digit = (int) ((word - least) >>> shift) & mask;
            long slot = cursors[digit];
            cursors[digit] = slot + Entries.BYTES;
            Entries.put(slot, word, Entries.row(entry));
        }
    }

    private static void insertionSort(long start, long end) {
        for (long next = start + Entries.BYTES; next < end; next += Entries.BYTES) {
            long word = Entries.word(next);
            long row = Entries.row(next);
            long hole = next;
            for (;
                    hole > start && Long.compareUnsigned(word, Entries.word(hole - Entries.BYTES)) < 0;
                    hole -= Entries.BYTES) {
                Entries.copy(hole - Entries.BYTES, hole);
            }
            Entries.put(hole, word, row);
        }
    }
}
