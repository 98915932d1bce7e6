package dev.ingot.runtime.function.text;

import static dev.ingot.runtime.kernel.ByteMasks.HIGH_BITS;

import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.memory.Memory;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/// Walks UTF-8 text in memory, eight bytes at a time where it can.
///
/// A character is a byte that is not a continuation byte, with those that follow it. So no malformed text leads outside
/// its own bytes.
public final class Utf8 {
    private Utf8() {}

    public static String decode(long address, int length) {
        return new String(Memory.getBytes(address, length), StandardCharsets.UTF_8);
    }

    /// Returns `text` as a function's result.
    public static long result(FunctionContext context, String text) {
        return result(context, text.getBytes(StandardCharsets.UTF_8));
    }

    public static long result(FunctionContext context, byte[] bytes) {
        context.length = bytes.length;
        return context.arena().copyOf(bytes);
    }

    /// As [#result], for a function that can return NULL.
    public static long resultOrNull(FunctionContext context, @Nullable String text) {
        context.isNull = false;
        return text == null ? context.nullResult() : result(context, text);
    }

    /// Returns the bytes of `text` from offset `start` up to `end`, without copying them.
    static long slice(FunctionContext context, long text, int start, int end) {
        context.length = end - start;
        return text + start;
    }

    /// Up to eight bytes from an offset, padded with zeros.
    static long word(long text, int length, int offset) {
        int left = length - offset;
        return left >= Long.BYTES ? Memory.getLong(text + offset) : Memory.getPartialLong(text + offset, left);
    }

    public static boolean isAscii(long text, int length) {
        if (length <= Long.BYTES) {
            return (Memory.getPartialLong(text, length) & HIGH_BITS) == 0;
        }
        // Four words at a time, which overlap at the end, so that most lengths take the same branches.
        long last = (long) length - Long.BYTES;
        long bits = 0;
        for (long at = 0; at < length; at += 4 * Long.BYTES) {
            bits |= Memory.getLong(text + Math.min(at, last))
                    | Memory.getLong(text + Math.min(at + 8, last))
                    | Memory.getLong(text + Math.min(at + 16, last))
                    | Memory.getLong(text + Math.min(at + 24, last));
        }
        return (bits & HIGH_BITS) == 0;
    }

    static int countCharacters(long text, int length) {
        if (isAscii(text, length)) {
            return length;
        }
        int count = length;
        for (int left = length; left > 0; left -= Long.BYTES) {
            long word = word(text, length, length - left);
            count -= Long.bitCount(word & ~(word << 1) & HIGH_BITS);
        }
        return count;
    }

    /// The offset of the character after the one at `offset`.
    static int next(long text, int length, int offset) {
        int next = offset + 1;
        while (next < length && isContinuation(Memory.getByte(text + next))) {
            next++;
        }
        return next;
    }

    /// The offset of the character that ends just before `offset`.
    static int previous(long text, int offset) {
        int previous = offset - 1;
        while (previous > 0 && isContinuation(Memory.getByte(text + previous))) {
            previous--;
        }
        return previous;
    }

    /// The offset that lies `characters` further on, or the end of the text.
    static int skip(long text, int length, int offset, long characters) {
        if (characters <= 0 || characters >= length - offset) {
            return characters <= 0 ? offset : length;
        }
        if (isAscii(text + offset, (int) characters)) {
            return offset + (int) characters;
        }
        int position = offset;
        for (long i = 0; i < characters && position < length; i++) {
            position = next(text, length, position);
        }
        return position;
    }

    /// The character between two offsets, or U+FFFD if its bytes are malformed.
    static int codePoint(long text, int start, int end) {
        int strict = strictCodePoint(text, start, end);
        return strict < 0 ? 0xFFFD : strict;
    }

    /// The character between two offsets, or -1 if its bytes are malformed.
    static int strictCodePoint(long text, int start, int end) {
        int first = Memory.getByte(text + start);
        int size = end - start;
        if (size == 1) {
            return Math.max(first, -1);
        }
        if (size > 4 || Integer.numberOfLeadingZeros(~(first << 24)) != size) {
            return -1;
        }
        int value = first & (0x7F >> size);
        for (int i = start + 1; i < end; i++) {
            value = value << 6 | (Memory.getByte(text + i) & 0x3F);
        }
        int smallest = size == 2 ? 0x80 : size == 3 ? 0x800 : 0x10000;
        boolean surrogate = value >= Character.MIN_SURROGATE && value <= Character.MAX_SURROGATE;
        return value < smallest || value > Character.MAX_CODE_POINT || surrogate ? -1 : value;
    }

    /// Writes a character over one of several bytes, if it takes as many, and says whether it did.
    static boolean replace(long text, int start, int end, int codePoint) {
        int size = end - start;
        if (size != (codePoint < 0x80 ? 1 : codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4)) {
            return false;
        }
        int rest = codePoint;
        for (int at = end - 1; at > start; at--, rest >>= 6) {
            Memory.putByte(text + at, (byte) (0x80 | (rest & 0x3F)));
        }
        Memory.putByte(text + start, (byte) (0xF00 >> size | rest));
        return true;
    }

    public static boolean isContinuation(byte value) {
        return (value & 0xC0) == 0x80;
    }
}
