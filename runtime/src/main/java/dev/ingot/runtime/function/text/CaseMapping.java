package dev.ingot.runtime.function.text;

import static dev.ingot.runtime.kernel.ByteMasks.EACH_BYTE;
import static dev.ingot.runtime.kernel.ByteMasks.HIGH_BITS;

import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.memory.Memory;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/// Changes case by Unicode's full mappings, under which a string's length can change.
public final class CaseMapping {

    private static final int DOTTED_CAPITAL_I = 0x130;
    private static final int CAPITAL_SIGMA = 0x3A3;

    private CaseMapping() {}

    @SqlFunction(value = "upper ucase(STRING) -> STRING", doc = "The text in upper case.")
    public static long upper(FunctionContext context, long text, int length) {
        return Utf8.isAscii(text, length)
                ? flipAscii(context, text, length, 'a', 'z')
                : Utf8.result(context, Utf8.decode(text, length).toUpperCase(Locale.ROOT));
    }

    @SqlFunction(value = "lower lcase(STRING) -> STRING", doc = "The text in lower case.")
    public static long lower(FunctionContext context, long text, int length) {
        long result = lowerAscii(context, text, length);
        return Utf8.isAscii(text, length) || lowerOthers(result, length)
                ? result
                : Utf8.result(context, Utf8.decode(text, length).toLowerCase(Locale.ROOT));
    }

    static long lowerAscii(FunctionContext context, long text, int length) {
        return flipAscii(context, text, length, 'A', 'Z');
    }

    /// Whether the text may hold İ or the Kelvin sign, the only characters beyond ASCII whose lower case has a letter
    /// of it.
    static boolean mayLowerIntoAscii(long text, int length) {
        return !Utf8.isAscii(text, length)
                && (Search.indexOfByte(text, length, 0xC4, 0) >= 0 || Search.indexOfByte(text, length, 0x84, 0) >= 0);
    }

    /// Lowers the characters beyond ASCII where they lie, unless one is malformed, changes its length or depends on its
    /// neighbours.
    private static boolean lowerOthers(long text, int length) {
        for (int start = 0, end; start < length; start = end) {
            long others = Utf8.word(text, length, start) & HIGH_BITS;
            if ((byte) others == 0) {
                end = start + Math.min(Long.numberOfTrailingZeros(others) >>> 3, length - start);
                continue;
            }
            end = Utf8.next(text, length, start);
            int given = Utf8.strictCodePoint(text, start, end);
            if (given < 0 || given == DOTTED_CAPITAL_I || given == CAPITAL_SIGMA) {
                return false;
            }
            int lower = Character.toLowerCase(given);
            if (lower != given && !Utf8.replace(text, start, end, lower)) {
                return false;
            }
        }
        return true;
    }

    @SqlFunction(
            value = "initcap(STRING) -> STRING",
            doc = "The text in lower case, with a capital after each space and at the start.")
    public static long capitalize(FunctionContext context, long text, int length) {
        if (!Utf8.isAscii(text, length)) {
            return Utf8.result(
                    context,
                    Arrays.stream(Utf8.decode(text, length).split(" ", -1))
                            .map(CaseMapping::titleCase)
                            .collect(Collectors.joining(" ")));
        }
        long result = lowerAscii(context, text, length);
        byte previous = ' ';
        for (int i = 0; i < length; i++) {
            byte next = Memory.getByte(result + i);
            boolean starts = previous == ' ' && (char) (next - 'a') < 26;
            Memory.putByte(result + i, (byte) (next - (starts ? 'a' - 'A' : 0)));
            previous = next;
        }
        return result;
    }

    /// A letter such as ß, whose capital is several, keeps only the first of them a capital.
    private static String titleCase(String word) {
        if (word.isEmpty()) {
            return word;
        }
        String first = Character.toString(word.codePointAt(0));
        String upper = first.toUpperCase(Locale.ROOT);
        String title = upper.length() == first.length()
                ? Character.toString(Character.toTitleCase(word.codePointAt(0)))
                : Character.isUpperCase(upper.charAt(0))
                        ? upper.charAt(0) + upper.substring(1).toLowerCase(Locale.ROOT)
                        : upper;
        return title
                + word.toLowerCase(Locale.ROOT)
                        .substring(first.toLowerCase(Locale.ROOT).length());
    }

    /// Flips the case of the letters from `first` to `last`, a word at a time.
    private static long flipAscii(FunctionContext context, long text, int length, char first, char last) {
        long result = context.arena().allocate((long) length + Long.BYTES);
        for (int left = length; left > 0; left -= Long.BYTES) {
            long word = Utf8.word(text, length, length - left);
            // Each sum sets a byte's high bit when the byte has reached a bound.
            long low = word & ~HIGH_BITS;
            long letters = (low + EACH_BYTE * (0x80 - first)) & ~(low + EACH_BYTE * (0x7F - last)) & ~word & HIGH_BITS;
            Memory.putLong(result + length - left, word ^ (letters >>> 2));
        }
        context.length = length;
        return result;
    }
}
