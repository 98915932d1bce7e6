package dev.ingot.runtime.function.text;

import dev.ingot.runtime.exec.Cancellation;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.memory.Memory;
import java.util.function.Supplier;

/// How alike two strings look or sound, and whether a number's check digit holds.
public final class Similarity {
    /// The Soundex digit of each letter. Vowels are 0, and H and W, which do not even separate, are 7.
    private static final String SOUNDS = "01230127022455012623017202";

    private static final int SOUNDEX_LENGTH = 4;
    private static final int LONGEST_PREFIX = 4;
    private static final Supplier<Scratch> SCRATCH = Scratch::new;

    private static final class Scratch {
        final long[] places = new long[128];
        int[] left = {};
        int[] right = {};
        int[] row = {};
        int leftCount;
        int rightCount;

        Scratch decode(long one, int oneLength, long other, int otherLength) {
            int size = Math.max(oneLength, otherLength) + 1;
            if (row.length < size) {
                left = new int[size];
                right = new int[size];
                row = new int[size];
            }
            leftCount = decode(one, oneLength, left);
            rightCount = decode(other, otherLength, right);
            return this;
        }

        private static int decode(long text, int length, int[] target) {
            int count = 0;
            for (int start = 0, end; start < length; start = end) {
                end = Utf8.next(text, length, start);
                target[count++] = Utf8.codePoint(text, start, end);
            }
            return count;
        }
    }

    private Similarity() {}

    @SqlFunction(
            value = "levenshtein(STRING, STRING) -> INT",
            doc = "The fewest edits of one character between two strings, or -1 if that is above a limit.")
    public static int levenshtein(FunctionContext context, long one, int oneLength, long other, int otherLength) {
        Scratch texts = context.local(SCRATCH).decode(one, oneLength, other, otherLength);
        int[] right = texts.right;
        int[] row = texts.row;
        for (int j = 0; j <= texts.rightCount; j++) {
            row[j] = j;
        }
        for (int i = 0; i < texts.leftCount; i++) {
            Cancellation.pollIfLong(texts.rightCount);
            int symbol = texts.left[i];
            int diagonal = row[0];
            int previous = ++row[0];
            for (int j = 0; j < texts.rightCount; j++) {
                int above = row[j + 1];
                previous = Math.min(Math.min(above + 1, diagonal + (symbol == right[j] ? 0 : 1)), previous + 1);
                row[j + 1] = previous;
                diagonal = above;
            }
        }
        return row[texts.rightCount];
    }

    @SqlFunction("levenshtein(STRING, STRING, INT) -> INT")
    public static int levenshtein(
            FunctionContext context, long one, int oneLength, long other, int otherLength, int limit) {
        if (Math.abs(Utf8.countCharacters(one, oneLength) - Utf8.countCharacters(other, otherLength)) > limit) {
            return -1;
        }
        int distance = levenshtein(context, one, oneLength, other, otherLength);
        return distance > limit ? -1 : distance;
    }

    @SqlFunction(
            value = "jaro_winkler_similarity(STRING, STRING) -> DOUBLE",
            doc = "From 0 to 1, by the characters that two strings share nearby and by their common start.")
    public static double jaroWinkler(FunctionContext context, long one, int oneLength, long other, int otherLength) {
        if (Math.max(oneLength, otherLength) <= Long.SIZE
                && Utf8.isAscii(one, oneLength)
                && Utf8.isAscii(other, otherLength)) {
            return jaroWinklerByMasks(context.local(SCRATCH).places, one, oneLength, other, otherLength);
        }
        Scratch texts = context.local(SCRATCH).decode(one, oneLength, other, otherLength);
        int[] left = texts.left;
        int[] right = texts.right;
        int prefix = 0;
        while (prefix < Math.min(LONGEST_PREFIX, Math.min(texts.leftCount, texts.rightCount))
                && left[prefix] == right[prefix]) {
            prefix++;
        }
        // A matched character of the right string is marked by its complement, and those of the left are listed.
        int matches = match(texts, reach(texts.leftCount, texts.rightCount));
        int misplaced = 0;
        for (int j = 0, next = 0; j < texts.rightCount; j++) {
            misplaced += right[j] < 0 && ~right[j] != texts.row[next++] ? 1 : 0;
        }
        return score(texts.leftCount, texts.rightCount, prefix, matches, misplaced);
    }

    /// How far apart two characters may lie and still match.
    private static int reach(int leftCount, int rightCount) {
        return Math.max(Math.max(leftCount, rightCount) / 2 - 1, 0);
    }

    private static double score(int leftCount, int rightCount, int prefix, int matches, int misplaced) {
        if (matches == 0) {
            return leftCount + rightCount == 0 ? 1 : 0;
        }
        double jaro =
                ((double) matches / leftCount + (double) matches / rightCount + (matches - misplaced / 2.0) / matches)
                        / 3;
        return jaro + Math.min(prefix, LONGEST_PREFIX) * 0.1 * (1 - jaro);
    }

    private static int match(Scratch texts, int reach) {
        int[] left = texts.left;
        int[] right = texts.right;
        int matches = 0;
        for (int i = 0; i < texts.leftCount; i++) {
            Cancellation.pollIfLong(reach);
            for (int j = Math.max(i - reach, 0); j <= Math.min(i + reach, texts.rightCount - 1); j++) {
                if (left[i] == right[j]) {
                    right[j] = ~right[j];
                    texts.row[matches++] = left[i];
                    break;
                }
            }
        }
        return matches;
    }

    /// For ASCII strings that have a bit for each place in a word. Their common start matches itself.
    /// `places` is all zeros before and after. Meanwhile it holds where each character occurs on the right.
    private static double jaroWinklerByMasks(long[] places, long left, int leftCount, long right, int rightCount) {
        int shorter = Math.min(leftCount, rightCount);
        int prefix = 0;
        while (prefix < shorter && Memory.getByte(left + prefix) == Memory.getByte(right + prefix)) {
            prefix++;
        }
        for (int j = prefix; j < rightCount; j++) {
            places[Memory.getByte(right + j)] |= 1L << j;
        }
        int reach = reach(leftCount, rightCount);
        long leftMatches = 0;
        long rightMatches = 0;
        for (int i = prefix; i < leftCount; i++) {
            long near = -1L << Math.max(i - reach, 0) & -1L >>> Math.max(Long.SIZE - 1 - i - reach, 0);
            long found = Long.lowestOneBit(places[Memory.getByte(left + i)] & near & ~rightMatches);
            rightMatches |= found;
            leftMatches |= (long) Long.bitCount(found) << i;
        }
        for (int j = prefix; j < rightCount; j++) {
            places[Memory.getByte(right + j)] = 0;
        }
        int matches = prefix + Long.bitCount(leftMatches);
        int misplaced = 0;
        for (; leftMatches != 0; leftMatches &= leftMatches - 1, rightMatches &= rightMatches - 1) {
            misplaced += Integer.signum(Memory.getByte(left + Long.numberOfTrailingZeros(leftMatches))
                    ^ Memory.getByte(right + Long.numberOfTrailingZeros(rightMatches)));
        }
        return score(leftCount, rightCount, prefix, matches, misplaced);
    }

    @SqlFunction(value = "soundex(STRING) -> STRING", doc = "A letter and three digits for how an English name sounds.")
    public static long soundex(FunctionContext context, long text, int length) {
        int first = length == 0 ? -1 : letter(Memory.getByte(text));
        if (first < 0) {
            return Utf8.slice(context, text, 0, length);
        }
        long code = context.allocateResult(SOUNDEX_LENGTH);
        Memory.fill(code, SOUNDEX_LENGTH, (byte) '0');
        Memory.putByte(code, (byte) ('A' + first));
        char last = SOUNDS.charAt(first);
        for (int i = 1, written = 1; i < length && written < SOUNDEX_LENGTH; i++) {
            int letter = letter(Memory.getByte(text + i));
            char sound = letter < 0 ? '0' : SOUNDS.charAt(letter);
            if (sound != '7') {
                if (sound != '0' && sound != last) {
                    Memory.putByte(code + written++, (byte) sound);
                }
                last = sound;
            }
        }
        return code;
    }

    /// A letter's place in the alphabet, or -1.
    private static int letter(byte symbol) {
        int lower = symbol | 0x20;
        return lower >= 'a' && lower <= 'z' ? lower - 'a' : -1;
    }

    @SqlFunction(
            value = "luhn_check(STRING) -> BOOLEAN",
            doc = "Whether the text is digits whose last is the right Luhn check digit.")
    public static boolean luhn(long text, int length) {
        long sum = 0;
        for (int place = 0; place < length; place++) {
            int digit = Memory.getByte(text + length - 1 - place) - '0';
            if (digit < 0 || digit > 9) {
                return false;
            }
            sum += place % 2 == 0 ? digit : 2 * digit % 10 + 2 * digit / 10;
        }
        return length > 0 && sum % 10 == 0;
    }
}
