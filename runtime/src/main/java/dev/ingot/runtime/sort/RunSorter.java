package dev.ingot.runtime.sort;

import dev.ingot.runtime.exec.Cancellation;
import dev.ingot.runtime.memory.Memory;
import java.util.ArrayDeque;

/// Sorts entries on one thread: a radix sort from the most significant digit on their first words, and then the same
/// on the next words of each stretch of ties.
final class RunSorter {
    private static final int INSERTION_ENTRIES = 24;
    private static final int MAX_DIGIT_BITS = 11;

    /// Entries to be ordered by one word, all earlier ones being equal.
    private record Stretch(long start, long end, int level, int depth) {}

    private final NormalizedKey key;
    private final Cancellation cancellation;

    /// Not the call stack, since strings can tie to any depth.
    private final ArrayDeque<Stretch> pending = new ArrayDeque<>();

    RunSorter(NormalizedKey key, Cancellation cancellation) {
        this.key = key;
        this.cancellation = cancellation;
    }

    /// Sorts the entries from `start` to `end`, with room for as many at `scratch`. They keep their first words.
    void sort(long start, long end, long scratch) {
        sortByWord(start, end, scratch);
        for (long from = start, to; from < end; from = to) {
            to = endOfTie(from, end);
            long firstWord = Entries.word(from);
            if (defer(from, to, 0, 0)) {
                breakTies(scratch);
                for (long entry = from; entry < to; entry += Entries.BYTES) {
                    Entries.put(entry, firstWord, Entries.row(entry));
                }
            }
        }
    }

    private void breakTies(long scratch) {
        for (Stretch tie = pending.poll(); tie != null; tie = pending.poll()) {
            for (long entry = tie.start(); entry < tie.end(); entry += Entries.BYTES) {
                long row = Entries.row(entry);
                Entries.put(entry, key.word(row, tie.level(), tie.depth()), row);
            }
            sortByWord(tie.start(), tie.end(), scratch);
            for (long from = tie.start(), to; from < tie.end(); from = to) {
                to = endOfTie(from, tie.end());
                defer(from, to, tie.level(), tie.depth());
            }
        }
    }

    /// Notes entries that tie on the word at `level` and `depth`, if a later word can tell them apart.
    private boolean defer(long start, long end, int level, int depth) {
        if (end - start == Entries.BYTES) {
            return false;
        }
        if (key.goesOn(level, Entries.word(start))) {
            pending.push(new Stretch(start, end, level, depth + 1));
        } else if (level + 1 < key.levels()) {
            pending.push(new Stretch(start, end, level + 1, 0));
        }
        return !pending.isEmpty();
    }

    private static long endOfTie(long start, long end) {
        long word = Entries.word(start);
        long entry = start + Entries.BYTES;
        while (entry < end && Entries.word(entry) == word) {
            entry += Entries.BYTES;
        }
        return entry;
    }

    private void sortByWord(long start, long end, long scratch) {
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
        int digitBits = Math.min(MAX_DIGIT_BITS, Long.SIZE - 1 - Long.numberOfLeadingZeros(count));
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(max - min) - digitBits);
        long[] ends = new long[(int) ((max - min) >>> shift) + 1];
        distribute(start, end, scratch, min ^ Long.MIN_VALUE, shift, ends);
        long from = start;
        for (int digit = 0; shift > 0 && digit < ends.length; digit++) {
            long to = start + ends[digit];
            if (to - from > Entries.BYTES) {
                sortByWord(from, to, scratch);
            }
            from = to;
        }
    }

    /// Orders entries by the digit `(word - min) >>> shift`, and leaves in `ends` the offset at which each digit ends.
    private static void distribute(long start, long end, long scratch, long min, int shift, long[] ends) {
        for (long entry = start; entry < end; entry += Entries.BYTES) {
            ends[(int) ((Entries.word(entry) - min) >>> shift)] += Entries.BYTES;
        }
        long offset = 0;
        for (int digit = 0; digit < ends.length; digit++) {
            long bytes = ends[digit];
            ends[digit] = offset;
            offset += bytes;
        }
        for (long entry = start; entry < end; entry += Entries.BYTES) {
            int digit = (int) ((Entries.word(entry) - min) >>> shift);
            Entries.copy(entry, scratch + ends[digit]);
            ends[digit] += Entries.BYTES;
        }
        Memory.copy(scratch, start, end - start);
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
