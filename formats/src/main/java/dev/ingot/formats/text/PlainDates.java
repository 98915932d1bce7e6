package dev.ingot.formats.text;

import dev.ingot.runtime.memory.Memory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.Arrays;

/// Reads `yyyy-MM-dd` in the years 1900 to 2099 with two lookups, one for the year and one for the rest.
///
/// A multiplication gathers the bits that tell the valid texts apart. The entry at that place holds the one text that
/// belongs there, so comparing with it is all the checking that is needed.
///
/// ```
/// a year   | its first day, 31 bits | leap, 1 | the text yyyy, 32   |
/// a day    | the text -MM-dd, 48 bits         | days into the year  |
/// ```
public final class PlainDates {
    private static final int FIRST_YEAR = 1900;
    private static final int LAST_YEAR = 2099;
    private static final int DAY_PLACES = 1 << 11;

    private static final long[] YEARS = new long[1 << 9];

    /// Those of a common year, and then those of a leap year.
    private static final long[] DAYS = new long[2 * DAY_PLACES];

    static {
        // A spare place holds an entry that belongs elsewhere, and so matches no text that leads to it.
        Arrays.fill(YEARS, yearEntry(FIRST_YEAR));
        Arrays.fill(DAYS, dayEntry(LocalDate.EPOCH));
        for (int year = FIRST_YEAR; year <= LAST_YEAR; year++) {
            YEARS[yearPlace(yearEntry(year))] = yearEntry(year);
        }
        LocalDate.of(2023, 1, 1)
                .datesUntil(LocalDate.of(2025, 1, 1))
                .forEach(day -> DAYS[dayPlace(dayEntry(day)) + (day.isLeapYear() ? DAY_PLACES : 0)] = dayEntry(day));
    }

    private PlainDates() {}

    /// The day that ten bytes stand for, or [PlainValues#DECLINED].
    public static long read(long text) {
        int head = Memory.getInt(text);
        long tail = Memory.getLong(text + 2);
        long year = YEARS[yearPlace(head)];
        long day = DAYS[dayPlace(tail) + ((int) (year >>> Integer.SIZE) & 1) * DAY_PLACES];
        return (int) year == head && (day ^ tail) >>> Short.SIZE == 0
                ? (year >> 33) + (char) day
                : PlainValues.DECLINED;
    }

    private static int yearPlace(long text) {
        return (int) (((text & 0x0F0F_0001L) * (1L << 63 | 1L << 43 | 1L << 31)) >>> 55);
    }

    private static int dayPlace(long text) {
        return (int) (((text & 0x0F03_000F_0100_0000L) * (1L << 38 | 1L << 20 | 1L << 12 | 1)) >>> 52)
                & (DAY_PLACES - 1);
    }

    private static long yearEntry(int year) {
        LocalDate first = LocalDate.of(year, 1, 1);
        return first.toEpochDay() << 33 | (first.isLeapYear() ? 1L << 32 : 0) | (word(first, 0) & 0xFFFF_FFFFL);
    }

    private static long dayEntry(LocalDate day) {
        return (word(day, 2) & -1L << Short.SIZE) | (day.getDayOfYear() - 1);
    }

    private static long word(LocalDate day, int from) {
        return ByteBuffer.wrap(day.toString().getBytes(StandardCharsets.US_ASCII))
                .order(ByteOrder.LITTLE_ENDIAN)
                .getLong(from);
    }
}
