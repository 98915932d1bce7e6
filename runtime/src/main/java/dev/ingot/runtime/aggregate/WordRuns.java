package dev.ingot.runtime.aggregate;

import dev.ingot.runtime.exec.Cancellation;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.LongBinaryOperator;

/// Orders runs of 64-bit words off the heap.
final class WordRuns {
    private static final int SHORT_RUN = 12;
    private static final int FEW_RUNS = 16;

    private WordRuns() {}

    static long get(long words, long index) {
        return Memory.getLong(words + index * Long.BYTES);
    }

    static void put(long words, long index, long word) {
        Memory.putLong(words + index * Long.BYTES, word);
    }

    /// The addresses of `count` entries, sorted. Entries that compare equal keep their order.
    static long sortedAddresses(Arena arena, long entries, long count, int width, LongBinaryOperator order) {
        long addresses = arena.allocate(count * Long.BYTES);
        for (long index = 0; index < count; index++) {
            put(addresses, index, entries + index * width);
        }
        mergeSort(addresses, count, count > SHORT_RUN ? arena.allocate(count / 2 * Long.BYTES) : 0, order);
        return addresses;
    }

    /// As [#sortedAddresses], by a BIGINT key. Such keys mostly come as one ascending run for each thread, which are
    /// merged a stretch at a time.
    static long addressesByNumber(Arena arena, long entries, long count, int width, EntryOrder.ByNumber order) {
        long end = entries + count * width;
        int key = order.offset();
        long[] heads = new long[FEW_RUNS];
        long[] ends = new long[FEW_RUNS];
        int runs = 0;
        for (long start = entries; start < end; start = ends[runs++]) {
            if (runs == FEW_RUNS) {
                return sortedAddresses(arena, entries, count, width, order);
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
                put(addresses, filled++, entry);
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

    /// Moves to each of the ascending `ranks` the word that sorting would put there, in time linear in `count`.
    static void select(long words, long count, long[] ranks) {
        select(words, 0, count, ranks, 0, ranks.length);
    }

    private static void select(long words, long start, long end, long[] ranks, int firstRank, int endRank) {
        long from = start;
        int first = firstRank;
        while (first < endRank && end - from > SHORT_RUN) {
            Cancellation.pollIfLong(end - from);
            long pivot = pivot(words, from, end);
            long below = partition(words, from, end, pivot);
            // With nothing below it, the pivot's equals are set aside, so that every round gains something.
            long rest = below > from ? below : pivot == Long.MAX_VALUE ? end : partition(words, from, end, pivot + 1);
            int lower = first;
            while (first < endRank && ranks[first] < rest) {
                first++;
            }
            select(words, from, below, ranks, lower, first);
            from = rest;
        }
        if (first < endRank) {
            sortShortRun(words, from, end);
        }
    }

    /// Lets each word sink through those before it, without a branch.
    private static void sortShortRun(long words, long from, long to) {
        for (long index = from + 1; index < to; index++) {
            long word = get(words, index);
            for (long place = index; place > from; place--) {
                long before = get(words, place - 1);
                put(words, place, Math.max(before, word));
                word = Math.min(before, word);
            }
            put(words, from, word);
        }
    }

    private static long pivot(long words, long from, long to) {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        long a = get(words, random.nextLong(from, to));
        long b = get(words, random.nextLong(from, to));
        return Math.clamp(get(words, random.nextLong(from, to)), Math.min(a, b), Math.max(a, b));
    }

    /// Moves the words below `limit` to the front, without a branch, and gives where they end.
    private static long partition(long words, long from, long to, long limit) {
        long end = from;
        for (long index = from; index < to; index++) {
            long word = get(words, index);
            put(words, index, get(words, end));
            put(words, end, word);
            long difference = word - limit;
            end += (difference ^ ((word ^ limit) & (difference ^ word))) >>> 63;
        }
        return end;
    }

    private static void mergeSort(long words, long count, long spare, LongBinaryOperator order) {
        if (count <= SHORT_RUN) {
            insertionSort(words, count, order);
            return;
        }
        Cancellation.pollIfLong(count);
        long half = count / 2;
        mergeSort(words, half, spare, order);
        mergeSort(words + half * Long.BYTES, count - half, spare, order);
        if (order.applyAsLong(get(words, half - 1), get(words, half)) <= 0) {
            return;
        }
        Memory.copy(words, spare, half * Long.BYTES);
        for (long left = 0, right = half, next = 0; left < half; next++) {
            boolean takesRight = right < count && order.applyAsLong(get(spare, left), get(words, right)) > 0;
            put(words, next, takesRight ? get(words, right++) : get(spare, left++));
        }
    }

    private static void insertionSort(long words, long count, LongBinaryOperator order) {
        for (long index = 1; index < count; index++) {
            long word = get(words, index);
            long place = index;
            for (; place > 0 && order.applyAsLong(get(words, place - 1), word) > 0; place--) {
                put(words, place, get(words, place - 1));
            }
            put(words, place, word);
        }
    }
}
