package dev.ingot.runtime.function.time;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.ScalarFunction.Trait;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.SqlFunction.Accepts;
import dev.ingot.runtime.function.number.IntegerArithmetic;
import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.type.Primitive;
import java.util.List;
import java.util.Locale;

/// Functions that build, move and subtract dates.
public final class Dates {
    private static final SqlState UNKNOWN_WEEKDAY = new SqlState("22009");
    private static final List<String> WEEKDAYS =
            List.of("MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY", "SUNDAY");

    private Dates() {}

    @SqlFunction(
            value = "make_date(INT, INT, INT) -> DATE",
            doc = "The date of a year, a month and a day.",
            traits = Trait.CAN_FAIL)
    public static int make(int year, int month, int day) {
        if (!Civil.isDate(year, month, day)) {
            throw Errors.invalidArgument("there is no date " + year + "-" + month + "-" + day);
        }
        return checked(Civil.epochDay(year, month, day));
    }

    @SqlFunction(value = "unix_date(DATE) -> INT", doc = "The days since 1970.", accepts = Accepts.WIDENING_ONLY)
    @SqlFunction(value = "date_from_unix_date(INT) -> DATE", doc = "The date so many days after 1970 began.")
    public static int same(int day) {
        return day;
    }

    @SqlFunction(
            value = "date_add dateadd(DATE, INT) -> DATE",
            doc = "The date so many days later.",
            traits = Trait.CAN_FAIL,
            accepts = Accepts.NO_NARROWING)
    public static int plusDays(int day, int days) {
        return checked((long) day + days);
    }

    @SqlFunction(
            value = "date_sub(DATE, INT) -> DATE",
            doc = "The date so many days earlier.",
            traits = Trait.CAN_FAIL,
            accepts = Accepts.NO_NARROWING)
    @SqlFunction(
            value = "datediff date_diff(DATE, DATE) -> INT",
            doc = "The days from the second date to the first.",
            traits = Trait.CAN_FAIL)
    public static int minusDays(int day, int days) {
        return checked((long) day - days);
    }

    @SqlFunction(
            value = "add_months(DATE, INT) -> DATE",
            doc = "The date so many months later.",
            traits = Trait.CAN_FAIL)
    public static int addMonths(int day, int months) {
        return plusMonths(day, months, 1);
    }

    /// A day that the new month lacks becomes its last. A `sign` of -1 subtracts.
    public static int plusMonths(int day, int months, int sign) {
        long total = Civil.year(day) * 12L + Civil.month(day) - 1 + (long) sign * months;
        long year = Math.floorDiv(total, 12);
        int month = Math.floorMod(total, 12) + 1;
        return checked(Civil.epochDay(year, month, Math.min(Civil.dayOfMonth(day), Civil.monthLength(year, month))));
    }

    public static int plusInterval(int day, long micros, int sign) {
        return checked(day + sign * (micros / Micros.PER_DAY));
    }

    public static long difference(int end, int start) {
        return IntegerArithmetic.multiplyLong((long) end - start, Micros.PER_DAY);
    }

    @SqlFunction(value = "last_day(DATE) -> DATE", doc = "The last day of the date's month.", traits = Trait.CAN_FAIL)
    public static int lastDay(int day) {
        return plusDays(day, Civil.monthLength(Civil.year(day), Civil.month(day)) - Civil.dayOfMonth(day));
    }

    /// The weekday is named in full, or by its first two or three letters.
    @SqlFunction(
            value = "next_day(DATE, STRING) -> DATE",
            doc = "The next date that falls on the named day of the week.",
            traits = Trait.CAN_FAIL)
    public static int nextDay(int day, long text, int length) {
        String name = Utf8.decode(text, length).toUpperCase(Locale.ROOT);
        for (int weekday = 0; weekday < WEEKDAYS.size(); weekday++) {
            String full = WEEKDAYS.get(weekday);
            if (full.equals(name) || ((length == 2 || length == 3) && full.startsWith(name))) {
                return plusDays(day, Math.floorMod(weekday - Civil.weekday(day) - 1, 7) + 1);
            }
        }
        throw new QueryException(UNKNOWN_WEEKDAY, Errors.quote(name) + " is not a day of the week");
    }

    static int checked(long day) {
        if (day != (int) day) {
            throw Errors.outOfRange("the result", Primitive.DATE);
        }
        return (int) day;
    }
}
