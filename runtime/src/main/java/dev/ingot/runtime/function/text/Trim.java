package dev.ingot.runtime.function.text;

import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction.Trait;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.memory.Memory;

/// Strips spaces, or the characters of a set, from the ends of a string. Only `btrim` takes the set second.
public final class Trim {
    private Trim() {}

    @SqlFunction(
            value = "ltrim(STRING) -> STRING",
            doc = "Strips leading spaces, or the characters that come as first operand.",
            traits = Trait.RETURNS_SLICE)
    public static long leading(FunctionContext context, long text, int length) {
        int start = 0;
        while (start < length && Memory.getByte(text + start) == ' ') {
            start++;
        }
        return Utf8.slice(context, text, start, length);
    }

    @SqlFunction(
            value = "rtrim(STRING) -> STRING",
            doc = "Strips trailing spaces, or the characters that come as first operand.",
            traits = Trait.RETURNS_SLICE)
    public static long trailing(FunctionContext context, long text, int length) {
        int end = length;
        while (end > 0 && Memory.getByte(text + end - 1) == ' ') {
            end--;
        }
        return Utf8.slice(context, text, 0, end);
    }

    @SqlFunction(
            value = "trim btrim(STRING) -> STRING",
            doc = "Strips spaces from both ends, or the characters that come as first operand.",
            traits = Trait.RETURNS_SLICE)
    public static long both(FunctionContext context, long text, int length) {
        long rest = leading(context, text, length);
        return trailing(context, rest, context.length);
    }

    @SqlFunction("ltrim(STRING, STRING) -> STRING")
    public static long leading(FunctionContext context, long set, int setLength, long text, int length) {
        int start = 0;
        while (start < length) {
            int next = Utf8.next(text, length, start);
            if (!Search.contains(set, setLength, text + start, next - start)) {
                break;
            }
            start = next;
        }
        return Utf8.slice(context, text, start, length);
    }

    @SqlFunction("rtrim(STRING, STRING) -> STRING")
    public static long trailing(FunctionContext context, long set, int setLength, long text, int length) {
        int end = length;
        while (end > 0) {
            int previous = Utf8.previous(text, end);
            if (!Search.contains(set, setLength, text + previous, end - previous)) {
                break;
            }
            end = previous;
        }
        return Utf8.slice(context, text, 0, end);
    }

    @SqlFunction("trim(STRING, STRING) -> STRING")
    public static long both(FunctionContext context, long set, int setLength, long text, int length) {
        long rest = leading(context, set, setLength, text, length);
        return trailing(context, set, setLength, rest, context.length);
    }

    @SqlFunction(
            value = "btrim(STRING, STRING) -> STRING",
            doc = "Strips spaces from both ends, or the characters that come as second operand.",
            traits = Trait.RETURNS_SLICE)
    public static long bothWithSetLast(FunctionContext context, long text, int length, long set, int setLength) {
        return both(context, set, setLength, text, length);
    }
}
