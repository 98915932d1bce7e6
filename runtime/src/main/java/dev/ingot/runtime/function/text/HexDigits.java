package dev.ingot.runtime.function.text;

import static dev.ingot.runtime.kernel.ByteMasks.EACH_BYTE;

import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.memory.Memory;

/// Spells bytes in hexadecimal, four at a time.
public enum HexDigits {
    UPPER('A'),
    LOWER('a');

    /// How far the letters lie beyond the characters that follow `9`.
    private final int gap;

    HexDigits(char ten) {
        gap = ten - '9' - 1;
    }

    /// The eight digits of four bytes. Bytes and digits are in the order of memory, the first lowest.
    public long ofBytes(int bytes) {
        long pairs = (bytes & 0xFFFFL) | (bytes & 0xFFFF_0000L) << Short.SIZE;
        long spaced = (pairs | pairs << Byte.SIZE) & 0x00FF_00FF_00FF_00FFL;
        long nibbles = (spaced >>> 4 | spaced << Byte.SIZE) & 0xF * EACH_BYTE;
        // Adding 6 carries out of the nibbles that are letters. A branch on them could not be predicted.
        long letters = (nibbles + 6 * EACH_BYTE) >>> 4 & EACH_BYTE;
        return nibbles + '0' * EACH_BYTE + letters * gap;
    }

    /// Writes the sixteen digits of a number, the highest first.
    public void putNumber(long target, long value) {
        putWord(target, Long.reverseBytes(value));
    }

    /// Returns the digits of some bytes as a function's result.
    public long spell(FunctionContext context, long bytes, int length) {
        long result = context.allocateResult(2L * length, 2 * Long.BYTES);
        int last = Math.max(length - Long.BYTES, 0);
        for (int at = 0; at < last; at += Long.BYTES) {
            putWord(result + 2L * at, Memory.getLong(bytes + at));
        }
        putWord(result + 2L * last, Utf8.word(bytes, length, last));
        return result;
    }

    private void putWord(long target, long bytes) {
        Memory.putLong(target, ofBytes((int) bytes));
        Memory.putLong(target + Long.BYTES, ofBytes((int) (bytes >>> Integer.SIZE)));
    }
}
