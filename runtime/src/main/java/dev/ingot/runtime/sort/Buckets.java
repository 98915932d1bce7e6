package dev.ingot.runtime.sort;

import java.util.Arrays;

/// Divides words into ranges that hold about equally many of a sample, so that a table finds a word's range.
/// The least and greatest of the sample never share one. If few words lie between them, each has a range to itself, and
/// dealing rows by those is all the sorting that they need.
final class Buckets {
    private static final int DIGIT_BITS = 14;
    private static final int MOST_SINGLE_WORDS = 1 << 10;

    /// With their top bits flipped, so that signed comparisons give the unsigned order.
    private final long least;

    private final long greatest;
    private final int shift;
    private final short[] bucketOfDigit;
    private final int count;

    Buckets(long[] sample, int wanted) {
        long[] sorted = new long[sample.length];
        Arrays.setAll(sorted, i -> sample[i] ^ Long.MIN_VALUE);
        Arrays.sort(sorted);
        least = sorted[0];
        greatest = sorted[sorted.length - 1];
        shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(greatest - least) - DIGIT_BITS);
        bucketOfDigit = new short[digit(greatest) + 1];
        count = (hasSingleWords() ? dealSingly() : dealEvenly(sorted, wanted)) + 2;
    }

    private boolean hasSingleWords() {
        return bucketOfDigit.length <= MOST_SINGLE_WORDS;
    }

    private int dealSingly() {
        for (int digit = 0; digit < bucketOfDigit.length; digit++) {
            bucketOfDigit[digit] = (short) (digit + 1);
        }
        return bucketOfDigit.length;
    }

    private int dealEvenly(long[] sorted, int wanted) {
        int share = Math.max(1, sorted.length / wanted);
        int bucket = 1;
        for (int digit = 0, next = 0, held = 0; digit < bucketOfDigit.length; digit++) {
            int before = next;
            while (next < sorted.length && digit(sorted[next]) == digit) {
                next++;
            }
            if (next > before && held > 0 && (held + next - before > share || next == sorted.length)) {
                bucket++;
                held = 0;
            }
            held += next - before;
            bucketOfDigit[digit] = (short) bucket;
        }
        return bucket;
    }

    int count() {
        return count;
    }

    /// Whether all the words of a bucket are equal.
    boolean isOneWord(int bucket) {
        return hasSingleWords() && bucket > 0 && bucket < count - 1;
    }

    /// The word of a bucket that has only one.
    long word(int bucket) {
        return (least + bucket - 1) ^ Long.MIN_VALUE;
    }

    int of(long word) {
        long signed = word ^ Long.MIN_VALUE;
        return signed < least ? 0 : signed > greatest ? count - 1 : bucketOfDigit[digit(signed)];
    }

    private int digit(long signed) {
        return (int) ((signed - least) >>> shift);
    }
}
