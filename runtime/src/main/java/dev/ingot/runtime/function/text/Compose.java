package dev.ingot.runtime.function.text;

import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Strings;

/// Functions that build a new string in the batch's arena.
public final class Compose {
    private Compose() {}

    @SqlFunction(
            value = "concat ||(T, T) -> T",
            doc = "Joins any number of strings, binary values or arrays.",
            each = {Primitive.STRING, Primitive.BINARY})
    public static long concat(FunctionContext context, long left, int leftLength, long right, int rightLength) {
        long result = context.allocateResult((long) leftLength + rightLength);
        append(append(result, left, leftLength), right, rightLength);
        return result;
    }

    @SqlFunction(value = "repeat(STRING, INT) -> STRING", doc = "The text so many times over.")
    public static long repeat(FunctionContext context, long text, int length, int times) {
        long result = context.allocateResult((long) length * Math.max(times, 0));
        fill(result, context.length, text, length);
        return result;
    }

    @SqlFunction(value = "space(INT) -> STRING", doc = "So many spaces.")
    public static long space(FunctionContext context, int count) {
        long result = context.allocateResult(Math.max(count, 0));
        Memory.fill(result, context.length, (byte) ' ');
        return result;
    }

    /// The character whose code is the number's last byte.
    @SqlFunction(value = "char chr(BIGINT) -> STRING", doc = "The character whose code is the number modulo 256.")
    public static long character(FunctionContext context, long code) {
        return Utf8.result(context, code < 0 ? "" : Character.toString((int) (code & 0xFF)));
    }

    @SqlFunction(value = "reverse(STRING) -> STRING", doc = "The characters in reverse order.")
    public static long reverse(FunctionContext context, long text, int length) {
        long result = context.allocateResult(length, Long.BYTES);
        if (Utf8.isAscii(text, length)) {
            int left = length;
            for (; left > Long.BYTES; left -= Long.BYTES) {
                Memory.putLong(result + length - left, Long.reverseBytes(Memory.getLong(text + left - Long.BYTES)));
            }
            Memory.putLong(
                    result + length - left, Long.reverseBytes(Memory.getPartialLong(text, left)) >>> -(left << 3));
            return result;
        }
        for (int start = 0, end; start < length; start = end) {
            end = Utf8.next(text, length, start);
            append(result + length - end, text + start, end - start);
        }
        return result;
    }

    @SqlFunction(
            value = "replace(STRING, STRING) -> STRING",
            doc = "Replaces, or removes, every occurrence of the second operand.")
    public static long remove(FunctionContext context, long text, int length, long needle, int size) {
        return replace(context, text, length, needle, size, text, 0);
    }

    @SqlFunction("replace(STRING, STRING, STRING) -> STRING")
    public static long replace(
            FunctionContext context,
            long text,
            int length,
            long needle,
            int size,
            long substitute,
            int substituteSize) {
        int matches = Search.count(text, length, needle, size);
        long result = context.allocateResult(length + (long) matches * (substituteSize - size));
        long end = result;
        int start = 0;
        for (int i = 0; i < matches; i++) {
            int found = Search.indexFrom(text, length, needle, size, start);
            end = append(append(end, text + start, found - start), substitute, substituteSize);
            start = found + size;
        }
        append(end, text + start, length - start);
        return result;
    }

    @SqlFunction(value = "lpad(STRING, INT) -> STRING", doc = "Pads on the left, or cuts, to a length.")
    public static long padLeft(FunctionContext context, long text, int length, int width) {
        return pad(context, text, length, width, space(context, 1), 1, true);
    }

    @SqlFunction("lpad(STRING, INT, STRING) -> STRING")
    @SqlFunction("lpad(STRING, INT, BINARY) -> STRING")
    @SqlFunction("lpad(BINARY, INT, STRING) -> STRING")
    public static long padLeft(FunctionContext context, long text, int length, int width, long pad, int size) {
        return pad(context, text, length, width, pad, size, true);
    }

    @SqlFunction(value = "rpad(STRING, INT) -> STRING", doc = "Pads on the right, or cuts, to a length.")
    public static long padRight(FunctionContext context, long text, int length, int width) {
        return pad(context, text, length, width, space(context, 1), 1, false);
    }

    @SqlFunction("rpad(STRING, INT, STRING) -> STRING")
    @SqlFunction("rpad(STRING, INT, BINARY) -> STRING")
    @SqlFunction("rpad(BINARY, INT, STRING) -> STRING")
    public static long padRight(FunctionContext context, long text, int length, int width, long pad, int size) {
        return pad(context, text, length, width, pad, size, false);
    }

    @SqlFunction("lpad(BINARY, INT) -> BINARY")
    public static long padBytesLeft(FunctionContext context, long bytes, int length, int width) {
        return padBytesLeft(context, bytes, length, width, character(context, 0), 1);
    }

    @SqlFunction("lpad(BINARY, INT, BINARY) -> BINARY")
    public static long padBytesLeft(FunctionContext context, long bytes, int length, int width, long pad, int size) {
        return padded(context, bytes, Math.clamp(width, 0, length), pad, size, missingBytes(length, width, size), true);
    }

    @SqlFunction("rpad(BINARY, INT) -> BINARY")
    public static long padBytesRight(FunctionContext context, long bytes, int length, int width) {
        return padBytesRight(context, bytes, length, width, character(context, 0), 1);
    }

    @SqlFunction("rpad(BINARY, INT, BINARY) -> BINARY")
    public static long padBytesRight(FunctionContext context, long bytes, int length, int width, long pad, int size) {
        return padded(
                context, bytes, Math.clamp(width, 0, length), pad, size, missingBytes(length, width, size), false);
    }

    private static long missingBytes(int length, int width, int padSize) {
        return padSize == 0 ? 0 : Math.max((long) width - length, 0);
    }

    /// A text that is longer than the width is cut.
    private static long pad(
            FunctionContext context, long text, int length, int width, long pad, int size, boolean before) {
        int kept = Utf8.skip(text, length, 0, width);
        long missing = Math.max((long) width - Utf8.countCharacters(text, length), 0);
        int padCharacters = Utf8.countCharacters(pad, size);
        long padding = padCharacters == 0
                ? 0
                : missing / padCharacters * size + Utf8.skip(pad, size, 0, missing % padCharacters);
        return padded(context, text, kept, pad, size, padding, before);
    }

    private static long padded(
            FunctionContext context, long text, int kept, long pad, int size, long padding, boolean before) {
        long result = context.allocateResult(kept + padding);
        append(before ? result + padding : result, text, kept);
        fill(before ? result : result + kept, (int) padding, pad, size);
        return result;
    }

    /// Writes `total` bytes of a piece repeated, doubling what is there at each step.
    private static void fill(long target, int total, long piece, int size) {
        int filled = Math.min(size, total);
        append(target, piece, filled);
        while (filled < total) {
            int step = Math.min(filled, total - filled);
            append(target + filled, target, step);
            filled += step;
        }
    }

    static long append(long end, long piece, int size) {
        Strings.copy(piece, end, size);
        return end + size;
    }
}
