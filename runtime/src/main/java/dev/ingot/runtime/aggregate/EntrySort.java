package dev.ingot.runtime.aggregate;

import dev.ingot.runtime.exec.Cancellation;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.sort.Entries;
import dev.ingot.runtime.sort.WordSorter;

/// Sorts the addresses of a group's entries, which stay where they are. Entries that compare equal keep their order.
///
/// Many entries are sorted by radix on their first [EntryOrder#sortWord], and those that tie on their next. Comparisons
/// settle the rest.
final class EntrySort {
    private static final int SHORT_RUN = 12;
    private static final int FEW_RUNS = 16;
    private static final int LEAST_FOR_RADIX = 32;
    /// Keys that agree for longer are compared, which reads them in one go.
    private static final int MOST_WORDS = 8;

    private final EntryOrder order;
    private final long spare;

    private EntrySort(EntryOrder order, long spare) {
        this.order = order;
        this.spare = spare;
    }

    /// The addresses of `count` entries, sorted.
    static long addresses(Arena arena, long entries, long count, int width, EntryOrder order) {
        long addresses = arena.allocate(count * Long.BYTES);
        for (long index = 0; index < count; index++) {
            WordRuns.put(addresses, index, entries + index * width);
        }
        EntrySort sort = new EntrySort(order, arena.allocate(count * Entries.BYTES));
        if (count < LEAST_FOR_RADIX) {
            sort.mergeSort(addresses, count);
        } else {
            sort.radixSort(
                    new WordSorter(Cancellation.current()), addresses, count, arena.allocate(count * Entries.BYTES), 0);
        }
        return addresses;
    }

    /// As [#addresses], by a BIGINT key. Such keys mostly come as one ascending run for each thread, which are
    /// merged a stretch at a time.
    static long addressesByNumber(Arena arena, long entries, long count, int width, EntryOrder.ByNumber order) {
        long end = entries + count * width;
        int key = order.offset();
        long[] heads = new long[FEW_RUNS];
        long[] ends = new long[FEW_RUNS];
        int runs = 0;
        for (long start = entries; start < end; start = ends[runs++]) {
            if (runs == FEW_RUNS) {
                return addresses(arena, entries, count, width, order);
            }
            heads[runs] = start;
            ends[runs] = endOfAscent(start + key, end + key, width) - key;
        }
        long addresses = arena.allocate(count * Long.BYTES);
        for (long filled = 0; filled < count; ) {
            int least = -1;
            long rival = Long.MAX_VALUE;
            for (int run = 0; run < runs; run++) {
                if (heads[run] == ends[run]) {
                    continue;
                }
                long head = Memory.getLong(heads[run] + key);
                long best = least < 0 ? Long.MAX_VALUE : Memory.getLong(heads[least] + key);
                rival = Math.min(rival, Math.max(head, best));
                least = least < 0 || head < best ? run : least;
            }
            long entry = heads[least];
            do {
                WordRuns.put(addresses, filled++, entry);
                entry += width;
            } while (entry < ends[least] && Memory.getLong(entry + key) < rival);
            heads[least] = entry;
        }
        return addresses;
    }

    private static long endOfAscent(long firstKey, long end, int width) {
        long key = firstKey + width;
        while (key < end && Memory.getLong(key - width) <= Memory.getLong(key)) {
            key += width;
        }
        return key;
    }

    /// Takes entries that tie on the words before `depth`, and room for a word and an address for each at `pairs`.
    private void radixSort(WordSorter sorter, long addresses, long count, long pairs, int depth) {
        for (long index = 0; index < count; index++) {
            long entry = WordRuns.get(addresses, index);
            Entries.put(Entries.at(pairs, index), order.sortWord(entry, depth), entry);
        }
        sorter.sort(pairs, Entries.at(pairs, count), spare);
        for (long from = 0, to = 0; from < count; from = to) {
            long first = Entries.at(pairs, from);
            for (; to < count && Entries.word(Entries.at(pairs, to)) == Entries.word(first); to++) {
                WordRuns.put(addresses, to, Entries.row(Entries.at(pairs, to)));
            }
            long ties = addresses + from * Long.BYTES;
            if (to - from >= LEAST_FOR_RADIX && depth + 1 < Math.min(MOST_WORDS, order.sortWords(Entries.row(first)))) {
                radixSort(sorter, ties, to - from, first, depth + 1);
            } else {
                mergeSort(ties, to - from);
            }
        }
    }

    private void mergeSort(long addresses, long count) {
        if (count <= SHORT_RUN) {
            insertionSort(addresses, count);
            return;
        }
        Cancellation.pollIfLong(count);
        long half = count / 2;
        mergeSort(addresses, half);
        mergeSort(addresses + half * Long.BYTES, count - half);
        if (order.applyAsLong(WordRuns.get(addresses, half - 1), WordRuns.get(addresses, half)) <= 0) {
            return;
        }
        Memory.copy(addresses, spare, half * Long.BYTES);
        for (long left = 0, right = half, next = 0; left < half; next++) {
            boolean takesRight =
                    right < count && order.applyAsLong(WordRuns.get(spare, left), WordRuns.get(addresses, right)) > 0;
            WordRuns.put(addresses, next, takesRight ? WordRuns.get(addresses, right++) : WordRuns.get(spare, left++));
        }
    }

    private void insertionSort(long addresses, long count) {
        for (long index = 1; index < count; index++) {
            long entry = WordRuns.get(addresses, index);
            long place = index;
            for (; place > 0 && order.applyAsLong(WordRuns.get(addresses, place - 1), entry) > 0; place--) {
                WordRuns.put(addresses, place, WordRuns.get(addresses, place - 1));
            }
            WordRuns.put(addresses, place, entry);
        }
    }
}
