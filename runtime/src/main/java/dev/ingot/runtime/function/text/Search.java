package dev.ingot.runtime.function.text;

import static dev.ingot.runtime.kernel.ByteMasks.EACH_BYTE;
import static dev.ingot.runtime.kernel.ByteMasks.HIGH_BITS;

import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.number.IntegerArithmetic;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Strings;

/// Measures strings and finds one in another. In UTF-8, a match of bytes is a match of characters.
public final class Search {
    private Search() {}

    @SqlFunction(
            value = "length len char_length character_length(STRING) -> INT",
            doc = "The number of characters, or of bytes in a binary value.")
    public static int length(long text, int length) {
        return Utf8.countCharacters(text, length);
    }

    @SqlFunction("length len char_length character_length(BINARY) -> INT")
    @SqlFunction(
            value = "octet_length(T) -> INT",
            doc = "The number of bytes.",
            each = {Primitive.STRING, Primitive.BINARY})
    public static int byteLength(long bytes, int length) {
        return length;
    }

    @SqlFunction(
            value = "bit_length(T) -> INT",
            doc = "The number of bits.",
            each = {Primitive.STRING, Primitive.BINARY},
            traits = ScalarFunction.Trait.CAN_FAIL)
    public static int bitLength(long bytes, int length) {
        return IntegerArithmetic.multiplyInt(length, Byte.SIZE, Integer.SIZE);
    }

    @SqlFunction(value = "ascii(STRING) -> INT", doc = "The code point of the first character.")
    public static int firstCodePoint(long text, int length) {
        int first = length == 0 ? 0 : Memory.getByte(text);
        return first >= 0
                ? first
                : Utf8.decode(text, Utf8.next(text, length, 0)).codePointAt(0);
    }

    @SqlFunction(
            value = "startswith(T, T) -> BOOLEAN",
            doc = "Whether the first operand begins with the second.",
            each = {Primitive.STRING, Primitive.BINARY})
    public static boolean startsWith(long text, int length, long prefix, int size) {
        return size <= length && Strings.equal(text, prefix, size);
    }

    @SqlFunction(
            value = "endswith(T, T) -> BOOLEAN",
            doc = "Whether the first operand ends with the second.",
            each = {Primitive.STRING, Primitive.BINARY})
    public static boolean endsWith(long text, int length, long suffix, int size) {
        return size <= length && Strings.equal(text + length - size, suffix, size);
    }

    @SqlFunction(
            value = "contains(T, T) -> BOOLEAN",
            doc = "Whether the second operand occurs in the first.",
            each = {Primitive.STRING, Primitive.BINARY})
    public static boolean contains(long text, int length, long needle, int size) {
        return Strings.indexOf(text, length, needle, size) >= 0;
    }

    @SqlFunction(value = "instr(STRING, STRING) -> INT", doc = "Where the second operand occurs in the first, or 0.")
    public static int instr(long text, int length, long needle, int size) {
        return locate(needle, size, text, length, 1);
    }

    @SqlFunction(
            value = "locate position(STRING, STRING) -> INT",
            doc = "Where the first operand occurs in the second, from a position on, or 0.")
    public static int locate(long needle, int size, long text, int length) {
        return locate(needle, size, text, length, 1);
    }

    /// As in Hive, a NULL position gives 0 whatever the strings are.
    @SqlFunction(value = "locate position(STRING?, STRING?, INT?) -> INT", traits = ScalarFunction.Trait.RETURNS_NULL)
    public static int locateFrom(
            FunctionContext context,
            boolean noNeedle,
            long needle,
            int size,
            boolean noText,
            long text,
            int length,
            boolean noStart,
            int from) {
        context.isNull = !noStart && (noNeedle || noText);
        return noStart || noNeedle || noText ? 0 : locate(needle, size, text, length, from);
    }

    /// The position of the first match at or after position `from`, or 0.
    private static int locate(long needle, int size, long text, int length, int from) {
        if (from < 1 || size == 0) {
            return from < 1 ? 0 : 1;
        }
        int found = indexFrom(text, length, needle, size, Utf8.skip(text, length, 0, from - 1));
        return found < 0 ? 0 : Utf8.countCharacters(text, found) + 1;
    }

    /// A negative position counts from the end, and searches backwards. Matches may overlap.
    @SqlFunction(
            value = "instr(STRING, STRING, INT, INT) -> INT",
            defaults = "1",
            traits = ScalarFunction.Trait.CAN_FAIL)
    public static int instr(long text, int length, long needle, int size, int position, int occurrence) {
        if (occurrence < 1) {
            throw Errors.invalidArgument("the occurrence of instr counts from 1");
        }
        if (position == 0 || size == 0) {
            return position == 0 ? 0 : 1;
        }
        long skipped = position > 0 ? position - 1 : (long) Utf8.countCharacters(text, length) + position;
        int found = skipped < 0 ? -1 : Utf8.skip(text, length, 0, skipped);
        for (int i = 0; i < occurrence && found >= 0; i++) {
            int step = Math.min(i, 1);
            found = position > 0
                    ? indexFrom(text, length, needle, size, found + step)
                    : lastIndexFrom(text, needle, size, Math.min(found - step, length - size));
        }
        return found < 0 ? 0 : Utf8.countCharacters(text, found) + 1;
    }

    @SqlFunction(
            value = "find_in_set(STRING, STRING) -> INT",
            doc = "The place of the first operand among the second's comma-separated items, or 0.")
    public static int findInSet(long item, int size, long set, int length) {
        for (int start = 0, place = 1; start <= length; place++) {
            int comma = indexOfByte(set, length, ',', start);
            int end = comma < 0 ? length : comma;
            if (Strings.equal(item, size, set + start, end - start)) {
                return place;
            }
            start = end + 1;
        }
        return 0;
    }

    /// The offset of the first such byte at or after an offset, or -1.
    static int indexOfByte(long text, int length, int symbol, int from) {
        long pattern = (symbol & 0xFF) * EACH_BYTE;
        for (int at = from; length - at > 0; at += Long.BYTES) {
            // The lowest bit that is left marks the first byte that equals the symbol.
            long differences = Utf8.word(text, length, at) ^ pattern;
            long zeros = (differences - EACH_BYTE) & ~differences & HIGH_BITS;
            if (zeros != 0) {
                int found = at + (Long.numberOfTrailingZeros(zeros) >>> 3);
                return found < length ? found : -1;
            }
        }
        return -1;
    }

    /// The offset of the first match at or after an offset, or -1.
    static int indexFrom(long text, int length, long needle, int size, int from) {
        int found = Strings.indexOf(text + from, length - from, needle, size);
        return found < 0 ? -1 : from + found;
    }

    /// The offset of the last match at or before an offset that leaves room for one, or a negative number.
    static int lastIndexFrom(long text, long needle, int size, int from) {
        int offset = from;
        while (offset >= 0 && !Strings.equal(text + offset, needle, size)) {
            offset--;
        }
        return offset;
    }

    /// How many matches there are that do not overlap. An empty needle has none.
    static int count(long text, int length, long needle, int size) {
        int count = 0;
        int found = size == 0 ? -1 : indexFrom(text, length, needle, size, 0);
        for (; found >= 0; found = indexFrom(text, length, needle, size, found + size)) {
            count++;
        }
        return count;
    }
}
