package dev.ingot.runtime.function.time;

import dev.ingot.runtime.function.SqlFunction;
import java.time.Year;

/// The proleptic Gregorian calendar, on days since 1970-01-01. No field needs a branch.
///
/// The arithmetic follows Neri and Schneider's "Euclidean affine functions": years are counted from March, so that a
/// leap day comes last, and days from a distant past, so that every quotient is of positive numbers.
public final class Civil {
    private static final int DAYS_IN_400_YEARS = 146_097;
    private static final int DAYS_IN_4_YEARS = 1_461;
    private static final int DAYS_FROM_MARCH_TO_JANUARY = 306;

    /// Reciprocals scaled by 2^64. The upper half of a product with one is the exact quotient, for anything below 2^46.
    private static final long PER_400_YEARS = Long.divideUnsigned(-1, DAYS_IN_400_YEARS) + 1;

    private static final long PER_4_YEARS = Long.divideUnsigned(-1, DAYS_IN_4_YEARS) + 1;

    /// Enough years before year 0 to come before any year or day that an `int` can count.
    private static final long ORIGIN_YEARS = 400L * 6_000_000;

    private static final long ORIGIN_DAYS = ORIGIN_YEARS / 400 * DAYS_IN_400_YEARS + 719_468;

    /// A year from March is cut into more slices than it has quarter days, so that each belongs to one date.
    private static final int SLICE_BITS = 11;

    private static final byte[] MONTHS = new byte[1 << SLICE_BITS];
    private static final byte[] DAYS = new byte[1 << SLICE_BITS];

    static {
        for (int slice = 0; slice < MONTHS.length; slice++) {
            int nearestQuarter = ((2 * slice + 1) * DAYS_IN_4_YEARS + MONTHS.length) >> (SLICE_BITS + 1);
            // The month, from 3 to 14, above bit 16, and below it 2141 times the days that have passed in that month.
            int monthAndDay = 2141 * (nearestQuarter / 4) + 197_913;
            MONTHS[slice] = (byte) (((monthAndDay >>> 16) - 1) % 12 + 1);
            DAYS[slice] = (byte) ((monthAndDay & 0xFFFF) / 2141 + 1);
        }
    }

    private Civil() {}

    @SqlFunction(value = "year(DATE) -> INT", doc = "The year.")
    public static int year(int day) {
        // The shift carries January and February, which end a year counted from March, into the next one.
        long shifted = julianQuarters(day) + DAYS_IN_4_YEARS - 4 * DAYS_FROM_MARCH_TO_JANUARY;
        return (int) (Math.multiplyHigh(shifted, PER_4_YEARS) - ORIGIN_YEARS);
    }

    @SqlFunction(value = "month(DATE) -> INT", doc = "The month, from 1 to 12.")
    public static int month(int day) {
        return MONTHS[slice(day)];
    }

    @SqlFunction(value = "day dayofmonth(DATE) -> INT", doc = "The day of the month.")
    public static int dayOfMonth(int day) {
        return DAYS[slice(day)];
    }

    @SqlFunction(value = "quarter(DATE) -> INT", doc = "The quarter, from 1 to 4.")
    public static int quarter(int day) {
        return (month(day) + 2) / 3;
    }

    @SqlFunction(value = "dayofyear(DATE) -> INT", doc = "The day of the year, from 1.")
    public static int dayOfYear(int day) {
        return (int) (day - epochDay(year(day), 1, 1)) + 1;
    }

    /// From 0 for Monday.
    @SqlFunction(value = "weekday(DATE) -> INT", doc = "The day of the week, from 0 for Monday.")
    public static int weekday(int day) {
        return Math.floorMod(day + 3L, 7);
    }

    /// From 1 for Sunday.
    @SqlFunction(value = "dayofweek(DATE) -> INT", doc = "The day of the week, from 1 for Sunday.")
    public static int dayOfWeek(int day) {
        return Math.floorMod(day + 4L, 7) + 1;
    }

    /// From 1 for Monday.
    public static int isoDayOfWeek(int day) {
        return weekday(day) + 1;
    }

    /// ISO 8601's week, which belongs to the year that has its Thursday.
    @SqlFunction(value = "weekofyear(DATE) -> INT", doc = "The ISO 8601 week.")
    public static int week(int day) {
        return (int) (thursday(day) - epochDay(yearOfWeek(day), 1, 1)) / 7 + 1;
    }

    public static int yearOfWeek(int day) {
        // The first and last dates lie in the middle of their years.
        return year(Math.clamp(thursday(day), Integer.MIN_VALUE, Integer.MAX_VALUE));
    }

    public static boolean isDate(int year, int month, int day) {
        return month >= 1 && month <= 12 && day >= 1 && day <= monthLength(year, month);
    }

    public static long epochDay(long year, int month, int day) {
        // All ones for January and February.
        int early = (month - 3) >> 31;
        long years = year + ORIGIN_YEARS + early;
        long centuries = years / 100;
        int daysBeforeMonth = (979 * (month + (12 & early)) - 2919) / 32;
        return DAYS_IN_4_YEARS * years / 4 - centuries + centuries / 4 + daysBeforeMonth + day - 1 - ORIGIN_DAYS;
    }

    static int monthLength(long year, int month) {
        return month == 2 ? (Year.isLeap(year) ? 29 : 28) : 30 | (month ^ (month >> 3));
    }

    private static long thursday(int day) {
        return day + 3L - weekday(day);
    }

    /// Quarter days since the origin, with the leap days that centuries skip put back, so that every year is 1461 of
    /// them.
    private static long julianQuarters(int day) {
        long quarters = 4 * (day + ORIGIN_DAYS) + 3;
        long centuries = Math.multiplyHigh(quarters, PER_400_YEARS);
        return quarters + 4 * centuries - (centuries & -4);
    }

    /// Which slice of its year a day is in. The lower half of a product with a reciprocal is the quotient's fraction.
    private static int slice(int day) {
        return (int) ((julianQuarters(day) * PER_4_YEARS) >>> (Long.SIZE - SLICE_BITS));
    }
}
