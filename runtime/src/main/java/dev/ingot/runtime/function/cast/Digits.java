package dev.ingot.runtime.function.cast;

import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.decimal.PowersOfTen;
import dev.ingot.runtime.function.time.Civil;
import dev.ingot.runtime.function.time.DateTimeText;
import dev.ingot.runtime.function.time.Micros;
import dev.ingot.runtime.memory.Memory;

/// Prints numbers and dates eight digits at a time. Each method gives the end of its text, and may write [#ROOM] bytes.
public final class Digits {
    public static final int ROOM = 64;

    /// Room enough for all but a decimal that needs 128 bits or has more than 18 places.
    static final int NARROW_ROOM = 32;

    private static final long ZEROS = 0x3030303030303030L;
    private static final int EIGHT_DIGITS = 100_000_000;
    /// The doubles that Java prints without an exponent.
    private static final double SMALLEST_PLAIN = 1e-3;
    private static final double LARGEST_PLAIN = 1e7;
    private static final int DATE_LENGTH = 10;
    private static final int SHORT_SCALE = 8;
    private static final int FIRST_DAY = (int) Civil.epochDay(0, 1, 1);
    private static final int LAST_DAY = (int) Civil.epochDay(9999, 12, 31);

    /// The digits of each number below a thousand, with their count in the top byte.
    private static final int[] SMALL = new int[1000];

    static {
        for (int value = 0; value < SMALL.length; value++) {
            int count = value < 10 ? 1 : value < 100 ? 2 : 3;
            SMALL[value] = (int) ((spread(value) | ZEROS) >>> ((Long.BYTES - count) << 3)) | count << 24;
        }
    }

    private Digits() {}

    public static long integer(long target, long value) {
        if (value == Long.MIN_VALUE) {
            return ascii(target, Long.toString(value));
        }
        return unsigned(sign(target, value), Math.abs(value));
    }

    public static long decimal(long target, long low, long high, int scale) {
        if (!Int128.fitsLong(low, high) || low == Long.MIN_VALUE || scale > PowersOfTen.MAX_LONG_EXPONENT) {
            return ascii(target, Int128.toBigDecimal(low, high, scale).toPlainString());
        }
        return fixedPoint(sign(target, low), Math.abs(low), scale, false);
    }

    /// An unscaled number that is not negative, with up to 18 places, and perhaps with commas between its thousands.
    public static long fixedPoint(long target, long magnitude, int scale, boolean grouped) {
        long whole = PowersOfTen.divide(magnitude, scale);
        long point = grouped ? thousands(target, whole) : unsigned(target, whole);
        Memory.putByte(point, (byte) '.');
        return scale == 0 ? point : padded(point + 1, magnitude - whole * PowersOfTen.low(scale), scale);
    }

    /// As [Double#toString]. If 15 digits give a double back, they are its shortest form once their last zeros go.
    public static long floating(long target, double value) {
        double magnitude = Math.abs(value);
        double scaled = Math.rint(magnitude * EIGHT_DIGITS);
        if (!(magnitude >= SMALLEST_PLAIN && magnitude < LARGEST_PLAIN) || scaled / EIGHT_DIGITS != magnitude) {
            return ascii(target, Double.toString(value));
        }
        long point = unsigned(sign(target, Double.doubleToRawLongBits(value)), (long) scaled / EIGHT_DIGITS);
        return fraction(point, spread((long) scaled % EIGHT_DIGITS), 1);
    }

    public static long date(long target, int day) {
        if (day < FIRST_DAY || day > LAST_DAY) {
            return ascii(target, DateTimeText.formatDate(day));
        }
        long digits = spread(Civil.year(day) * 10_000L + Civil.month(day) * 100L + Civil.dayOfMonth(day)) | ZEROS;
        Memory.putLong(
                target,
                (digits & 0xFFFFFFFFL) | (digits << 8 & 0x00FFFF0000000000L) | (long) '-' << 32 | (long) '-' << 56);
        Memory.putShort(target + Long.BYTES, (short) (digits >>> 48));
        return target + DATE_LENGTH;
    }

    /// A local time, with `between` after its date and a fraction only if it has one.
    public static long timestamp(long target, long local, char between) {
        long end = date(target, Micros.day(local));
        long time = Math.floorMod(local, Micros.PER_DAY);
        Memory.putByte(end, (byte) between);
        return microseconds(clock(end + 1, time / Micros.PER_SECOND), time % Micros.PER_SECOND);
    }

    /// A fraction of a second, unless it is zero, without its last zeros.
    static long microseconds(long point, long micros) {
        return micros == 0 ? point : fraction(point, spread(micros * 100), 0);
    }

    /// `Z`, or hours and minutes ahead of UTC, with seconds if there are any.
    public static long offset(long target, long micros) {
        Memory.putByte(target, (byte) (micros == 0 ? 'Z' : micros < 0 ? '-' : '+'));
        return micros == 0
                ? target + 1
                : clock(target + 1, Math.abs(micros) / Micros.PER_SECOND) - (micros % Micros.PER_MINUTE == 0 ? 3 : 0);
    }

    public static long ascii(long target, String text) {
        for (int i = 0; i < text.length(); i++) {
            Memory.putByte(target + i, (byte) text.charAt(i));
        }
        return target + text.length();
    }

    private static long clock(long target, long seconds) {
        Memory.putLong(target, clockWord(seconds));
        return target + Long.BYTES;
    }

    /// `HH:mm:ss`. A digit's place is left free after the hours and after the minutes, and `0` plus 10 is a colon.
    static long clockWord(long seconds) {
        long digits = spread(seconds / 3600 * 1_000_000 + seconds / 60 % 60 * 1000 + seconds % 60);
        return digits | ZEROS | 10L << 16 | 10L << 40;
    }

    private static long fraction(long point, long digits, int fewest) {
        Memory.putByte(point, (byte) '.');
        Memory.putLong(point + 1, digits | ZEROS);
        return point + 1 + Math.max(fewest, SHORT_SCALE - (Long.numberOfLeadingZeros(digits) >>> 3));
    }

    private static long sign(long target, long value) {
        Memory.putByte(target, (byte) '-');
        return target + (value >>> 63);
    }

    static long unsigned(long target, long value) {
        if (value < SMALL.length) {
            Memory.putInt(target, SMALL[(int) value]);
            return target + (SMALL[(int) value] >>> 24);
        }
        if (value >= EIGHT_DIGITS) {
            return padded(unsigned(target, value / EIGHT_DIGITS), value % EIGHT_DIGITS, Long.BYTES);
        }
        long digits = spread(value);
        int zeros = Long.numberOfTrailingZeros(digits | 1L << 56) >>> 3;
        Memory.putLong(target, (digits | ZEROS) >>> (zeros << 3));
        return target + Long.BYTES - zeros;
    }

    private static long thousands(long target, long value) {
        if (value < 1000) {
            return unsigned(target, value);
        }
        long comma = thousands(target, value / 1000);
        Memory.putByte(comma, (byte) ',');
        return padded(comma + 1, value % 1000, 3);
    }

    private static long padded(long target, long value, int width) {
        if (width > Long.BYTES) {
            return padded(padded(target, value / EIGHT_DIGITS, width - Long.BYTES), value % EIGHT_DIGITS, Long.BYTES);
        }
        Memory.putLong(target, (spread(value) | ZEROS) >>> ((Long.BYTES - width) << 3));
        return target + width;
    }

    /// Eight digits, one to a byte and the first lowest. Each step divides all its lanes by one multiplication.
    private static long spread(long value) {
        long high = (value * 109_951_163) >>> 40;
        long fours = high | (value - high * 10_000) << 32;
        long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
        long pairs = hundreds | (fours - hundreds * 100) << 16;
        long tens = ((pairs * 103) >>> 10) & 0x000F000F000F000FL;
        return tens | (pairs - tens * 10) << 8;
    }
}
