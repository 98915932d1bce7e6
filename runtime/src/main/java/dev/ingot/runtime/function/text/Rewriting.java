package dev.ingot.runtime.function.text;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.TextBuffer;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Strings;
import java.util.Optional;

/// Functions that replace some of a string's characters.
public final class Rewriting {
    private static final int KEPT = -1;

    private Rewriting() {}

    @SqlFunction(
            value = "translate(STRING, STRING, STRING) -> STRING",
            doc = "Replaces each character of the second operand by the one at its place in the third, or drops it.")
    public static long translate(
            FunctionContext context, long text, int length, long from, int fromLength, long to, int toLength) {
        TextBuffer result = context.startText(length);
        boolean ascii = Utf8.isAscii(from, fromLength) && Utf8.isAscii(to, toLength);
        for (int start = 0, end; start < length; start = end) {
            end = ascii ? start + 1 : Utf8.next(text, length, start);
            int found = ascii
                    ? Search.indexOfByte(from, fromLength, Memory.getByte(text + start), 0)
                    : Strings.indexOf(from, fromLength, text + start, end - start);
            if (found < 0) {
                result.append(text + start, end - start);
            } else {
                int substitute = ascii ? found : Utf8.skip(to, toLength, 0, Utf8.countCharacters(from, found));
                if (substitute < toLength) {
                    result.append(to + substitute, Utf8.next(to, toLength, substitute) - substitute);
                }
            }
        }
        return result.finish();
    }

    /// A negative count stands for the length of the replacement.
    @SqlFunction(
            value = "overlay(STRING, STRING, INT, INT) -> STRING",
            defaults = "-1",
            doc =
                    "Puts the second operand in place of so many characters from a position; also `overlay(a PLACING b FROM 2 FOR 3)`.")
    public static long overlay(
            FunctionContext context, long text, int length, long patch, int size, int position, int count) {
        int head = Utf8.skip(text, length, 0, position - 1L);
        long tail = Substrings.substring(
                context, text, length, resumeAt(position, count < 0 ? Utf8.countCharacters(patch, size) : count));
        return joined(context, text, head, patch, size, tail, context.length);
    }

    @SqlFunction(value = "overlay(BINARY, BINARY, INT, INT) -> BINARY", defaults = "-1")
    public static long overlayBytes(
            FunctionContext context, long bytes, int length, long patch, int size, int position, int count) {
        long tail = Substrings.subBytes(context, bytes, length, resumeAt(position, count < 0 ? size : count));
        return joined(context, bytes, Math.clamp(position - 1L, 0, length), patch, size, tail, context.length);
    }

    private static int resumeAt(int position, int count) {
        return Math.clamp((long) position + count, Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    private static long joined(
            FunctionContext context, long head, int headLength, long middle, int size, long tail, int tailLength) {
        return context.startText((long) headLength + size + tailLength)
                .append(head, headLength)
                .append(middle, size)
                .append(tail, tailLength)
                .finish();
    }

    @SqlFunction(
            value = "quote(STRING) -> STRING",
            doc = "The text between single quotes, with a backslash before each of its own.")
    public static long quote(FunctionContext context, long text, int length) {
        TextBuffer result = context.startText(length + 2L).appendByte('\'');
        for (int i = 0; i < length; i++) {
            byte next = Memory.getByte(text + i);
            (next == '\'' ? result.appendByte('\\') : result).appendByte(next);
        }
        return result.appendByte('\'').finish();
    }

    @SqlFunction(
            value = "mask(STRING, STRING, STRING, STRING, STRING) -> STRING",
            defaults = {"X", "x", "n", "NULL"},
            doc = "Hides capitals, small letters, digits and other characters behind a constant each; NULL keeps them.")
    public static ScalarFunction bindMask(CallSite call) {
        return call.returning(Primitive.STRING)
                .passing(0)
                .seeingNull(1, 2, 3, 4)
                .to(Rewriting.class, "mask", cover(call, 1), cover(call, 2), cover(call, 3), cover(call, 4));
    }

    private static int cover(CallSite call, int index) {
        Optional<Object> cover = call.requiredConstant(index);
        if (cover.isPresent() && ((String) cover.get()).length() != 1) {
            throw new QueryException(
                    SqlState.TYPE_MISMATCH, "argument " + (index + 1) + " of mask must be one character");
        }
        return cover.map(text -> (int) ((String) text).charAt(0)).orElse(KEPT);
    }

    public static long mask(
            FunctionContext context, long text, int length, int upper, int lower, int digit, int other) {
        TextBuffer result = context.startText(length);
        for (int start = 0, end; start < length; start = end) {
            end = Utf8.next(text, length, start);
            int cover = switch (Character.getType(Utf8.codePoint(text, start, end))) {
                case Character.UPPERCASE_LETTER -> upper;
                case Character.LOWERCASE_LETTER -> lower;
                case Character.DECIMAL_DIGIT_NUMBER -> digit;
                default -> other;
            };
            if (cover == KEPT) {
                result.append(text + start, end - start);
            } else if (cover < 128) {
                result.appendByte(cover);
            } else {
                result.append(Character.toString(cover));
            }
        }
        return result.finish();
    }
}
