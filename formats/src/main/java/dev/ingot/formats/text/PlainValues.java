package dev.ingot.formats.text;

import static dev.ingot.runtime.kernel.ByteMasks.EACH_BYTE;
import static dev.ingot.runtime.kernel.ByteMasks.HIGH_BITS;

import dev.ingot.runtime.decimal.PowersOfTen;
import dev.ingot.runtime.function.time.Micros;
import dev.ingot.runtime.memory.Memory;
import java.util.stream.IntStream;

/// Reads the usual spellings of numbers and dates a word at a time. Each method declines whatever else it is given.
public final class PlainValues {
    /// What stands for a declined integer or date. A declined double is NaN.
    public static final long DECLINED = Long.MIN_VALUE;

    public static final int DATE_LENGTH = 10;

    /// The digits that a double always holds.
    public static final int EXACT_DIGITS = 15;

    private static final long ZEROS = '0' * EACH_BYTE;
    private static final double[] POWERS =
            IntStream.rangeClosed(0, EXACT_DIGITS).mapToDouble(PowersOfTen::low).toArray();

    private static final long TRUE = 0x6575727400000000L;
    private static final long FALSE = 0x65736C6166000000L;
    private static final int TIMESTAMP_LENGTH = 19;
    private static final long MIDNIGHT = 0x30303A30303A3030L;
    private static final long CLOCK_COLONS = 0x0000FF0000FF0000L;

    private PlainValues() {}

    /// A minus sign or none, and up to 16 digits.
    public static long integer(long text, int length) {
        int minus = Memory.getByte(text) == '-' ? 1 : 0;
        long magnitude = digits(text + minus, length - minus);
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
                    : sum(((digits << Byte.SIZE & moved) | (digits & ~moved)) << -(size << 3));
        } else if (whole == Long.BYTES) {
            unscaled = digits(start, size);
            scale = 0;
        } else {
            long before = digits(start, whole);
            long after = digits(start + whole + 1, scale);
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

    /// The local time of a date that [PlainDates] reads, a space or `T`, `HH:mm:ss`, perhaps up to six more digits, and
    /// perhaps `Z`.
    public static long timestamp(long text, int length) {
        if (length < TIMESTAMP_LENGTH) {
            return DECLINED;
        }
        int scale = length - (Memory.getByte(text + length - 1) == 'Z' ? 1 : 0) - TIMESTAMP_LENGTH - 1;
        long fraction = scale < 0
                ? 0
                : scale <= 6 && Memory.getByte(text + TIMESTAMP_LENGTH) == '.'
                        ? digits(text + TIMESTAMP_LENGTH + 1, scale)
                        : -1;
        long day = PlainDates.read(text);
        byte between = Memory.getByte(text + DATE_LENGTH);
        long digits = Memory.getLong(text + DATE_LENGTH + 1) ^ MIDNIGHT;
        long fields = digits * 10 + (digits >>> 8);
        long hour = fields & 0xFF;
        long minute = fields >>> 24 & 0xFF;
        long second = fields >>> 48 & 0xFF;
        if (day == DECLINED
                || (between != ' ' && between != 'T')
                || (digits & CLOCK_COLONS) != 0
                || !areDigits(digits)
                || (fraction | (23 - hour) | (59 - minute) | (59 - second)) < 0) {
            return DECLINED;
        }
        return (((day * 24 + hour) * 60 + minute) * 60 + second) * Micros.PER_SECOND
                + (scale < 0 ? 0 : fraction * PowersOfTen.low(6 - scale));
    }

    /// The value of 1 to 16 digits, or a negative number.
    private static long digits(long text, int count) {
        if (count <= Long.BYTES) {
            return count <= 0 ? -1 : word(text, count);
        }
        if (count > 2 * Long.BYTES) {
            return -1;
        }
        long high = word(text, count - Long.BYTES);
        long low = word(text + count - Long.BYTES, Long.BYTES);
        return (high | low) < 0 ? -1 : high * 100_000_000 + low;
    }

    private static long word(long text, int count) {
        return sum((Memory.getLong(text) ^ ZEROS) << -(count << 3));
    }

    /// Adds up neighbours three times over: digits to pairs, pairs to fours, fours to the whole.
    private static long sum(long digits) {
        long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
        long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
        return areDigits(digits) ? (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL : -1;
    }

    private static boolean areDigits(long values) {
        return (((values + 0x76 * EACH_BYTE) | values) & HIGH_BITS) == 0;
    }
}
