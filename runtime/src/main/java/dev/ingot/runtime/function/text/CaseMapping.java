package dev.ingot.runtime.function.text;

import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.memory.Memory;
import java.util.Locale;

/// Changes case by Unicode's full mappings, under which a string's length can change.
public final class CaseMapping {
    private static final long EVERY_BYTE = 0x0101_0101_0101_0101L;

    private CaseMapping() {}

    @SqlFunction(value = "upper ucase(STRING) -> STRING", doc = "The text in upper case.")
    public static long upper(FunctionContext context, long text, int length) {
        return Utf8.isAscii(text, length)
                ? flipAscii(context, text, length, 'a', 'z')
                : Utf8.result(context, Utf8.decode(text, length).toUpperCase(Locale.ROOT));
    }

    @SqlFunction(value = "lower lcase(STRING) -> STRING", doc = "The text in lower case.")
    public static long lower(FunctionContext context, long text, int length) {
        return Utf8.isAscii(text, length)
                ? flipAscii(context, text, length, 'A', 'Z')
                : Utf8.result(context, Utf8.decode(text, length).toLowerCase(Locale.ROOT));
    }

    /// Flips the case of the letters from `first` to `last`, a word at a time.
    private static long flipAscii(FunctionContext context, long text, int length, char first, char last) {
        long result = context.arena().allocate((long) length + Long.BYTES);
        for (int left = length; left > 0; left -= Long.BYTES) {
            long word = Utf8.word(text, length, length - left);
            // Each sum sets a byte's high bit when the byte has reached a bound.
            long letters = (word + EVERY_BYTE * (0x80 - first)) & ~(word + EVERY_BYTE * (0x7F - last)) & Utf8.HIGH_BITS;
            Memory.putLong(result + length - left, word ^ (letters >>> 2));
        }
        context.length = length;
        return result;
    }
}
