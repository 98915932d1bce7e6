package dev.ingot.runtime.aggregate;

import dev.ingot.runtime.exec.Cancellation;
import dev.ingot.runtime.memory.Memory;
import java.util.concurrent.ThreadLocalRandom;

/// Runs of 64-bit words off the heap, and the selection of those at given ranks.
final class WordRuns {
    private static final int SHORT_RUN = 12;

    private WordRuns() {}

    static long get(long words, long index) {
        return Memory.getLong(words + index * Long.BYTES);
    }

    static void put(long words, long index, long word) {
        Memory.putLong(words + index * Long.BYTES, word);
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
}
