package dev.ingot.runtime.aggregate;

import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.LongBinaryOperator;

/// Orders runs of 64-bit words off the heap.
final class WordRuns {
    private static final int SHORT_RUN = 12;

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

    /// Moves to each of the ascending `ranks` the word that sorting would put there, in time linear in `count`.
    static void select(long words, long count, long[] ranks) {
        select(words, 0, count, ranks, 0, ranks.length);
    }

    private static void select(long words, long start, long end, long[] ranks, int firstRank, int endRank) {
        long from = start;
        int first = firstRank;
        while (first < endRank && end - from > SHORT_RUN) {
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
            insertionSort(words + from * Long.BYTES, end - from, Long::compare);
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
