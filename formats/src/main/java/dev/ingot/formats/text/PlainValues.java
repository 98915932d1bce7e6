package dev.ingot.formats.text;

import static dev.ingot.runtime.kernel.ByteMasks.EACH_BYTE;
import static dev.ingot.runtime.kernel.ByteMasks.HIGH_BITS;

import dev.ingot.runtime.decimal.PowersOfTen;
import dev.ingot.runtime.function.cast.DigitWords;
import dev.ingot.runtime.function.time.PlainDates;
import dev.ingot.runtime.memory.Memory;
import java.util.stream.IntStream;

/// Reads the usual spellings of numbers a word at a time. Each method declines whatever else it is given.
public final class PlainValues {
    /// What stands for a declined integer or date. A declined double is NaN.
    public static final long DECLINED = PlainDates.DECLINED;

    /// The digits that a double always holds.
    public static final int EXACT_DIGITS = 15;

    private static final long ZEROS = '0' * EACH_BYTE;
    private static final double[] POWERS =
            IntStream.rangeClosed(0, EXACT_DIGITS).mapToDouble(PowersOfTen::low).toArray();

    private static final long TRUE = 0x6575727400000000L;
    private static final long FALSE = 0x65736C6166000000L;

    private PlainValues() {}

    /// A minus sign or none, and up to 16 digits.
    public static long integer(long text, int length) {
        int minus = Memory.getByte(text) == '-' ? 1 : 0;
        long magnitude = DigitWords.readPadded(text + minus, length - minus);
        return magnitude < 0 ? DECLINED : (magnitude ^ -minus) + minus;
    }

    /// Up to 15 digits with at most one `mark`, among the first eight bytes. Dividing exact doubles rounds correctly.
    public static double decimal(long text, int length, byte mark) {
        int minus = Memory.getByte(text) == '-' ? 1 : 0;
        long start = text + minus;
        int size = length - minus;
        long marks = Memory.getLong(start) ^ (mark * EACH_BYTE);
        long found = (marks - EACH_BYTE) & ~marks & HIGH_BITS;
        int whole = Long.numberOfTrailingZeros(found) >>> 3;
        long unscaled;
        int scale = Math.max(size - whole - 1, 0);
        if (size < 1 || size > EXACT_DIGITS) {
            return Double.NaN;
        }
        if (size <= Long.BYTES) {
            // The digits before the mark move up over it, and a zero takes the first one's place.
            long digits = Memory.getLong(start) ^ ZEROS;
            long moved = (found ^ (found - 1)) & ((whole - size) >> 31);
            unscaled = size == 1 && whole == 0
                    ? -1
                    : DigitWords.sum(((digits << Byte.SIZE & moved) | (digits & ~moved)) << -(size << 3));
        } else if (whole == Long.BYTES) {
            unscaled = DigitWords.readPadded(start, size);
            scale = 0;
        } else {
            long before = DigitWords.readPadded(start, whole);
            long after = DigitWords.readPadded(start + whole + 1, scale);
            unscaled = (before | after) < 0 ? -1 : before * PowersOfTen.low(scale) + after;
        }
        double magnitude = (double) unscaled / POWERS[scale];
        return unscaled < 0
                ? Double.NaN
                : Double.longBitsToDouble(Double.doubleToRawLongBits(magnitude) | (long) minus << 63);
    }

    /// Whether the text is `true` or `false`, in any case.
    public static boolean isBoolean(long text, int length) {
        long word = (Memory.getLong(text) | 0x20 * EACH_BYTE) << -(length << 3);
        return (length & -2) == 4 && word == (TRUE ^ ((TRUE ^ FALSE) & -(length & 1)));
    }

    /// The value of a boolean, which its length tells.
    public static int booleanOf(int length) {
        return ~length & 1;
    }
}
