package dev.ingot.runtime.function.time;

import dev.ingot.runtime.decimal.PowersOfTen;
import dev.ingot.runtime.function.cast.DigitWords;
import dev.ingot.runtime.memory.Memory;
import java.util.Arrays;

/// Reads the usual spelling of dates and timestamps, for casts and files alike, and declines any other. `yyyy-MM-dd` in
/// the years 1900 to 2099 takes two lookups, one for the year and one for the rest.
///
/// A multiplication gathers the bits that tell the valid texts apart. The entry at that place holds the one text that
/// belongs there, so comparing with it is all the checking that is needed.
///
/// ```
/// a year   | its first day, 31 bits | leap, 1 | the text yyyy, 32   |
/// a day    | the text -MM-dd, 48 bits         | days into the year  |
/// ```
public final class PlainDates {
    public static final long DECLINED = Long.MIN_VALUE;
    public static final int DATE_LENGTH = 10;

    private static final int TIMESTAMP_LENGTH = 19;
    private static final long MIDNIGHT = 0x30303A30303A3030L;
    private static final long CLOCK_COLONS = 0x0000FF0000FF0000L;
    private static final int FIRST_YEAR = 1900;
    private static final int LAST_YEAR = 2099;
    private static final int DAY_PLACES = 1 << 11;

    private static final long[] YEARS = new long[1 << 9];

    /// Those of a common year, and then those of a leap year.
    private static final long[] DAYS = new long[2 * DAY_PLACES];

    static {
        // A spare place holds an entry that belongs elsewhere, and so matches no text that leads to it.
        Arrays.fill(YEARS, yearEntry(FIRST_YEAR));
        Arrays.fill(DAYS, dayEntry(1, 1, 0));
        for (int year = FIRST_YEAR; year <= LAST_YEAR; year++) {
            YEARS[yearPlace(yearEntry(year))] = yearEntry(year);
        }
        for (int leap = 0; leap <= 1; leap++) {
            for (int month = 1, passed = 0; month <= 12; month++) {
                for (int day = 1; Civil.isDate(2023 + leap, month, day); day++) {
                    long entry = dayEntry(month, day, passed++);
                    DAYS[dayPlace(entry) + leap * DAY_PLACES] = entry;
                }
            }
        }
    }

    private PlainDates() {}

    /// The day that ten bytes stand for, or [#DECLINED].
    public static long read(long text) {
        int head = Memory.getInt(text);
        long tail = Memory.getLong(text + 2);
        long year = YEARS[yearPlace(head)];
        long day = DAYS[dayPlace(tail) + ((int) (year >>> Integer.SIZE) & 1) * DAY_PLACES];
        return (int) year == head && (day ^ tail) >>> Short.SIZE == 0 ? (year >> 33) + (char) day : DECLINED;
    }

    /// The local time of a date that [#read] takes, a space or `T`, `HH:mm:ss`, perhaps up to six more digits, and
    /// perhaps `Z`.
    public static long timestamp(long text, int length) {
        if (length < TIMESTAMP_LENGTH) {
            return DECLINED;
        }
        int scale = length - (Memory.getByte(text + length - 1) == 'Z' ? 1 : 0) - TIMESTAMP_LENGTH - 1;
        long fraction = scale < 0
                ? 0
                : scale <= 6 && Memory.getByte(text + TIMESTAMP_LENGTH) == '.'
                        ? DigitWords.read(text + TIMESTAMP_LENGTH + 1, scale)
                        : -1;
        long day = read(text);
        byte between = Memory.getByte(text + DATE_LENGTH);
        long digits = Memory.getLong(text + DATE_LENGTH + 1) ^ MIDNIGHT;
        long fields = digits * 10 + (digits >>> 8);
        long hour = fields & 0xFF;
        long minute = fields >>> 24 & 0xFF;
        long second = fields >>> 48 & 0xFF;
        if (day == DECLINED
                || (between != ' ' && between != 'T')
                || (digits & CLOCK_COLONS) != 0
                || !DigitWords.areDigits(digits)
                || (fraction | (23 - hour) | (59 - minute) | (59 - second)) < 0) {
            return DECLINED;
        }
        return (((day * 24 + hour) * 60 + minute) * 60 + second) * Micros.PER_SECOND
                + (scale < 0 ? 0 : fraction * PowersOfTen.low(6 - scale));
    }

    private static int yearPlace(long text) {
        return (int) (((text & 0x0F0F_0001L) * (1L << 63 | 1L << 43 | 1L << 31)) >>> 55);
    }

    private static int dayPlace(long text) {
        return (int) (((text & 0x0F03_000F_0100_0000L) * (1L << 38 | 1L << 20 | 1L << 12 | 1)) >>> 52)
                & (DAY_PLACES - 1);
    }

    private static long yearEntry(int year) {
        return Civil.epochDay(year, 1, 1) << 33
                | (Civil.isDate(year, 2, 29) ? 1L << 32 : 0)
                | pair(year % 100) << 16
                | pair(year / 100);
    }

    private static long dayEntry(int month, int day, int passed) {
        return (pair(day) << 8 | '-') << 40 | (pair(month) << 8 | '-') << 16 | passed;
    }

    private static long pair(long value) {
        return ('0' + value % 10) << 8 | ('0' + value / 10);
    }
}
