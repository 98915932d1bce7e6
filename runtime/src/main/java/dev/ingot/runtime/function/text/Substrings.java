package dev.ingot.runtime.function.text;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction.Trait;
import dev.ingot.runtime.function.SqlFunction;

/// Functions that give a part of a string, without copying it.
public final class Substrings {
    private Substrings() {}

    @SqlFunction(
            value = "substring substr(STRING, INT) -> STRING",
            doc = "The part from a position, of at most a length.",
            traits = Trait.RETURNS_SLICE)
    public static long substring(FunctionContext context, long text, int length, int position) {
        return substring(context, text, length, position, Integer.MAX_VALUE);
    }

    /// A negative position counts from the end, and characters before the start count towards the length.
    @SqlFunction(value = "substring substr(STRING, INT, INT) -> STRING", traits = Trait.RETURNS_SLICE)
    public static long substring(FunctionContext context, long text, int length, int position, int count) {
        long first = position >= 0 ? Math.max(position - 1, 0) : (long) Utf8.countCharacters(text, length) + position;
        int start = Utf8.skip(text, length, 0, first);
        return Utf8.slice(context, text, start, Utf8.skip(text, length, start, count + Math.min(first, 0)));
    }

    @SqlFunction(value = "substring substr(BINARY, INT) -> BINARY", traits = Trait.RETURNS_SLICE)
    public static long subBytes(FunctionContext context, long bytes, int length, int position) {
        return subBytes(context, bytes, length, position, Integer.MAX_VALUE);
    }

    @SqlFunction(value = "substring substr(BINARY, INT, INT) -> BINARY", traits = Trait.RETURNS_SLICE)
    public static long subBytes(FunctionContext context, long bytes, int length, int position, int count) {
        long first = position >= 0 ? Math.max(position - 1, 0) : (long) length + position;
        int start = Math.clamp(first, 0, length);
        return Utf8.slice(context, bytes, start, Math.clamp(first + count, start, length));
    }

    @SqlFunction(
            value = "left(STRING, INT) -> STRING",
            doc = "The first so many characters.",
            traits = Trait.RETURNS_SLICE)
    public static long left(FunctionContext context, long text, int length, int count) {
        return Utf8.slice(context, text, 0, Utf8.skip(text, length, 0, count));
    }

    @SqlFunction(value = "left(BINARY, INT) -> BINARY", traits = Trait.RETURNS_SLICE)
    public static long leftBytes(FunctionContext context, long bytes, int length, int count) {
        return subBytes(context, bytes, length, 1, count);
    }

    @SqlFunction(
            value = "right(STRING, INT) -> STRING",
            doc = "The last so many characters.",
            traits = Trait.RETURNS_SLICE)
    public static long right(FunctionContext context, long text, int length, int count) {
        int start = length;
        for (int i = 0; i < count && start > 0; i++) {
            start = Utf8.previous(text, start);
        }
        return Utf8.slice(context, text, start, length);
    }

    /// What comes before the `count`th delimiter, or for a negative count after the one so far from the end.
    @SqlFunction(
            value = "substring_index(STRING, STRING, INT) -> STRING",
            doc = "What precedes the nth delimiter, or follows the nth from the end.",
            traits = Trait.RETURNS_SLICE)
    public static long substringIndex(
            FunctionContext context, long text, int length, long delimiter, int size, int count) {
        if (size == 0 || count == 0) {
            return Utf8.slice(context, text, 0, 0);
        }
        int found = count > 0 ? -1 : length - size + 1;
        for (long left = Math.abs((long) count); left > 0; left--) {
            found = count > 0
                    ? Search.indexFrom(text, length, delimiter, size, found + 1)
                    : Search.lastIndexFrom(text, delimiter, size, found - 1);
            if (found < 0) {
                return Utf8.slice(context, text, 0, length);
            }
        }
        return count > 0 ? Utf8.slice(context, text, 0, found) : Utf8.slice(context, text, found + size, length);
    }

    /// A negative number counts parts from the end. A part that is not there is empty.
    @SqlFunction(
            value = "split_part(STRING, STRING, INT) -> STRING",
            doc = "The nth of the parts between delimiters.",
            traits = {Trait.RETURNS_SLICE, Trait.CAN_FAIL})
    public static long splitPart(FunctionContext context, long text, int length, long delimiter, int size, int number) {
        if (number == 0) {
            throw new QueryException(SqlState.OUT_OF_RANGE, "split_part counts from 1, or from -1 at the end");
        }
        int before = number > 0 ? number - 1 : Search.count(text, length, delimiter, size) + 1 + number;
        int start = 0;
        for (int part = 0; part <= before; part++) {
            int end = size == 0 ? -1 : Search.indexFrom(text, length, delimiter, size, start);
            if (part == before) {
                return Utf8.slice(context, text, start, end < 0 ? length : end);
            }
            if (end < 0) {
                break;
            }
            start = end + size;
        }
        return Utf8.slice(context, text, 0, 0);
    }
}
