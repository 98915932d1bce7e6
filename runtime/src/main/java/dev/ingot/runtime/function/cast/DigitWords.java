package dev.ingot.runtime.function.cast;

import static dev.ingot.runtime.kernel.ByteMasks.EACH_BYTE;
import static dev.ingot.runtime.kernel.ByteMasks.HIGH_BITS;

import dev.ingot.runtime.memory.Memory;

/// Reads digits eight at a time. Each method gives a negative number if some byte is not a digit.
public final class DigitWords {
    private static final long ZEROS = '0' * EACH_BYTE;

    private DigitWords() {}

    /// The value of 1 to 16 digits. Any other count is declined too.
    public static long read(long text, int count) {
        return count > 0 && count < Long.BYTES
                ? leading(Memory.getPartialLong(text, count), count)
                : readPadded(text, count);
    }

    /// As [#read], where a whole word may be read at `text`.
    public static long readPadded(long text, int count) {
        if (count <= Long.BYTES) {
            return count <= 0 ? -1 : leading(Memory.getLong(text), count);
        }
        if (count > 2 * Long.BYTES) {
            return -1;
        }
        long high = leading(Memory.getLong(text), count - Long.BYTES);
        long low = leading(Memory.getLong(text + count - Long.BYTES), Long.BYTES);
        return (high | low) < 0 ? -1 : high * 100_000_000 + low;
    }

    /// The value of eight digits, one to a byte and the first lowest. Neighbours are added up three times over: digits
    /// to pairs, pairs to fours, fours to the whole.
    public static long sum(long digits) {
        long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
        long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
        return areDigits(digits) ? (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL : -1;
    }

    /// Whether each byte is below 10.
    public static boolean areDigits(long values) {
        return (((values + 0x76 * EACH_BYTE) | values) & HIGH_BITS) == 0;
    }

    private static long leading(long word, int count) {
        return sum((word ^ ZEROS) << -(count << 3));
    }
}
