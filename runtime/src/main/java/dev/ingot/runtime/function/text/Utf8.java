package dev.ingot.runtime.function.text;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.memory.Memory;
import java.nio.charset.StandardCharsets;

/// Walks UTF-8 text in memory, eight bytes at a time where it can.
///
/// A character is a byte that is not a continuation byte, with those that follow it. So no malformed text leads outside
/// its own bytes.
public final class Utf8 {
    static final long HIGH_BITS = 0x8080_8080_8080_8080L;

    private Utf8() {}

    public static String decode(long address, int length) {
        return new String(Memory.getBytes(address, length), StandardCharsets.UTF_8);
    }

    /// Returns `text` as a function's result.
    public static long result(FunctionContext context, String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        context.length = bytes.length;
        return context.arena().copyOf(bytes);
    }

    /// Room for a result of `length` bytes.
    static long allocate(FunctionContext context, long length) {
        if (length > Integer.MAX_VALUE) {
            throw new QueryException(SqlState.LIMIT_EXCEEDED, "a string of " + length + " bytes is too long");
        }
        context.length = (int) length;
        return context.arena().allocate(length);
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

    static boolean isAscii(long text, int length) {
        long bits = 0;
        for (int left = length; left > 0; left -= Long.BYTES) {
            bits |= word(text, length, length - left);
        }
        return (bits & HIGH_BITS) == 0;
    }

    static int countCharacters(long text, int length) {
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

    private static boolean isContinuation(byte value) {
        return (value & 0xC0) == 0x80;
    }
}
