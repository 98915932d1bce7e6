package dev.ingot.formats.text;

import dev.ingot.runtime.decimal.PowersOfTen;
import dev.ingot.runtime.function.time.Civil;
import dev.ingot.runtime.memory.Memory;
import java.util.stream.IntStream;

/// Reads the usual spellings of numbers and dates a word at a time. Each method declines whatever else it is given.
public final class PlainValues {
    /// What stands for a declined integer or date. A declined double is NaN.
    public static final long DECLINED = Long.MIN_VALUE;

    public static final int DATE_LENGTH = 10;

    /// The digits that a double always holds.
    public static final int EXACT_DIGITS = 15;

    private static final long EACH_BYTE = 0x0101010101010101L;
    private static final long ZEROS = '0' * EACH_BYTE;
    private static final long HIGH_BITS = 0x80 * EACH_BYTE;
    private static final long DATE_HYPHENS = 0xFF0000FF00000000L;
    private static final double[] POWERS =
            IntStream.rangeClosed(0, EXACT_DIGITS).mapToDouble(PowersOfTen::low).toArray();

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
        int whole = Long.numberOfTrailingZeros((marks - EACH_BYTE) & ~marks & HIGH_BITS) >>> 3;
        long unscaled;
        int scale = 0;
        if (size > EXACT_DIGITS) {
            return Double.NaN;
        } else if (whole >= size || whole == Long.BYTES) {
            unscaled = digits(start, size);
        } else {
            scale = size - whole - 1;
            long before = digits(start, whole);
            long after = digits(start + whole + 1, scale);
            unscaled = (before | after) < 0 ? -1 : before * PowersOfTen.low(scale) + after;
        }
        double magnitude = (double) unscaled / POWERS[scale];
        return unscaled < 0
                ? Double.NaN
                : Double.longBitsToDouble(Double.doubleToRawLongBits(magnitude) | (long) minus << 63);
    }

    /// Whether ten bytes are a date as `yyyy-MM-dd`.
    public static boolean isDate(long text) {
        return dateFields(text) >= 0;
    }

    /// The day of ten bytes as `yyyy-MM-dd`.
    public static long date(long text) {
        long fields = dateFields(text);
        return fields < 0
                ? DECLINED
                : Civil.epochDay(year(fields), (int) (fields >>> 32) & 0xFF, (int) (fields >>> 48));
    }

    /// The century, the year in it, the month and the day, in 16 bits each; negative if there is no such date.
    private static long dateFields(long text) {
        long word = Memory.getLong(text);
        long digits = ((word & 0xFFFFFFFFL) | (word >>> 8 & 0xFFFF00000000L) | (long) Memory.getShort(text + 8) << 48)
                ^ ZEROS;
        long fields = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
        int month = (int) (fields >>> 32) & 0xFF;
        int day = (int) (fields >>> 48);
        if ((word & DATE_HYPHENS) != ('-' * EACH_BYTE & DATE_HYPHENS)
                || !areDigits(digits)
                || month < 1
                || month > 12
                || day < 1) {
            return -1;
        }
        // Two bits for each month say how many days it has beyond 28, in a year that is not a leap year.
        return day <= 28 + (0x3BBEECC >>> 2 * month & 3) || Civil.isDate(year(fields), month, day) ? fields : -1;
    }

    private static int year(long fields) {
        return (int) (fields & 0xFF) * 100 + ((int) fields >>> 16);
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

    /// Adds up neighbours three times over: digits to pairs, pairs to fours, fours to the whole.
    private static long word(long text, int count) {
        long digits = (Memory.getLong(text) ^ ZEROS) << -(count << 3);
        long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
        long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
        return areDigits(digits) ? (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL : -1;
    }

    private static boolean areDigits(long values) {
        return (((values + 0x76 * EACH_BYTE) | values) & HIGH_BITS) == 0;
    }
}
