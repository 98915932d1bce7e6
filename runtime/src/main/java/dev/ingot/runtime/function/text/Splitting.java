package dev.ingot.runtime.function.text;

import static dev.ingot.runtime.kernel.ByteMasks.EACH_BYTE;
import static dev.ingot.runtime.kernel.ByteMasks.HIGH_BITS;

import dev.ingot.runtime.function.Compiled;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.collection.Results;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.nested.SlotArrays;
import dev.ingot.runtime.vector.Encoding;

/// `split`. A pattern that is one plain character needs no regular expression.
public final class Splitting {
    private static final String SPECIAL = ".$|()[{^?*+\\";

    private Splitting() {}

    static boolean isOneCharacter(String pattern) {
        return pattern.length() == 1
                ? pattern.charAt(0) < 128 && SPECIAL.indexOf(pattern.charAt(0)) < 0
                : pattern.length() == 2 && pattern.charAt(0) == '\\' && SPECIAL.indexOf(pattern.charAt(1)) >= 0;
    }

    /// Counts the parts and then writes the array in place, eight bytes of the text at a time.
    public static long atByte(FunctionContext context, long text, int length, int limit, int separator) {
        int separators = 0;
        for (int at = 0; length - at > 0; at += Long.BYTES) {
            separators += Long.bitCount(matches(Utf8.word(text, length, at), length - at, separator));
        }
        int cuts = limit > 0 ? Math.min(separators, limit - 1) : separators;
        NestedWriter.checkCount(cuts + 1L);
        int slotsOffset = PackedArray.slotsOffset(cuts + 1);
        int start = slotsOffset + (cuts + 2) * Integer.BYTES;
        long size = (long) start + length - cuts;
        // Whole words are written, and so up to one past the end.
        long array = SlotArrays.withValidity(context.arena(), cuts + 1, size + Long.BYTES);
        long slot = array + slotsOffset;
        Memory.putInt(slot, start);
        // The byte at `at` goes to `origin + at`, and each separator that is cut out moves the rest down by one.
        int origin = start;
        for (int at = 0; length - at > 0; at += Long.BYTES) {
            long word = Utf8.word(text, length, at);
            Memory.putLong(array + origin + at, word);
            for (long rest = matches(word, length - at, separator);
                    rest != 0 && start - origin < cuts;
                    rest &= rest - 1) {
                int bit = Long.numberOfTrailingZeros(rest);
                int end = origin + at + (bit >>> 3);
                slot += Integer.BYTES;
                Memory.putInt(slot, end);
                Memory.putLong(array + end, word >>> bit >>> 1);
                origin--;
            }
        }
        Memory.putInt(slot + Integer.BYTES, (int) size);
        context.length = (int) size;
        return array;
    }

    /// The top bit of each of a word's first `bytes` bytes that equals the symbol.
    private static long matches(long word, int bytes, int symbol) {
        long differences = word ^ symbol * EACH_BYTE;
        long zeros = ~(((differences & ~HIGH_BITS) + ~HIGH_BITS) | differences) & HIGH_BITS;
        return zeros & (-1L >>> (Long.SIZE - Byte.SIZE * Math.min(bytes, Long.BYTES)));
    }

    /// The empty pattern splits into characters, with no empty part after the last.
    public static long atMatches(
            FunctionContext context,
            long text,
            int length,
            long pattern,
            int size,
            int limit,
            Compiled<Matching> regex) {
        Matching match = regex.get(context, pattern, size).on(text, length);
        NestedWriter parts = context.nested();
        int mark = parts.height();
        int start = 0;
        while (isBelow(limit, parts, mark) && match.find()) {
            boolean skipped = match.end(0) == 0 || (size == 0 && (match.start(0) == start || match.start(0) == length));
            if (!skipped) {
                parts.pushBytes(text + start, match.start(0) - start);
                start = match.end(0);
            }
        }
        parts.pushBytes(text + start, length - start);
        return Results.array(context, mark, Encoding.OFFSETS);
    }

    /// Whether there is room for a part before the last one.
    private static boolean isBelow(int limit, NestedWriter parts, int mark) {
        return limit <= 0 || parts.height() - mark < limit - 1;
    }
}
