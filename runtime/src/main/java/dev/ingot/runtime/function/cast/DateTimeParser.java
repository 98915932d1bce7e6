package dev.ingot.runtime.function.cast;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.function.SessionZone;
import dev.ingot.runtime.function.time.Civil;
import dev.ingot.runtime.function.time.Micros;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import java.time.LocalDate;

/// Casts from STRING to dates and timestamps.
///
/// ```
/// date       [+-]yyyy[y..] [-m[m] [-d[d] [(' ' | T) anything]]]
/// timestamp  [+-]yyyy[y..] [-m[m] [-d[d] [(' ' | T) time]]]  |  [T] time
/// time       h[h] [:m[m] [:s[s] [.fraction] [zone]]]
/// ```
public final class DateTimeParser {
    private static final int DATE_YEAR_DIGITS = 7;
    private static final int TIMESTAMP_YEAR_DIGITS = 6;

    private DateTimeParser() {}

    public static int parseDate(long text, int length) {
        TextCursor cursor = new TextCursor(text, length, Primitive.DATE);
        long day = date(cursor, DATE_YEAR_DIGITS);
        cursor.require(day == (int) day && (cursor.remaining() == 0 || cursor.take(' ') || cursor.take('T')));
        return (int) day;
    }

    /// A TIMESTAMP_NTZ ignores the zone in its text. A TIMESTAMP with no date is today's.
    public static long parseTimestamp(long text, int length, SessionZone session, DataType type) {
        TextCursor cursor = new TextCursor(text, length, type);
        boolean zoned = type == Primitive.TIMESTAMP;
        boolean today = zoned && (cursor.take('T') || startsWithTime(new TextCursor(text, length, type)));
        long day = today ? 0 : date(cursor, TIMESTAMP_YEAR_DIGITS);
        long time = 0;
        if (today || cursor.remaining() > 0) {
            cursor.require(today || cursor.take(' ') || cursor.take('T'));
            time = time(cursor);
        }
        SessionZone named = cursor.remaining() > 0 ? zone(cursor) : session;
        SessionZone zone = zoned ? named : session;
        try {
            return zone.toInstant(Micros.at(today ? LocalDate.now(zone.id()).toEpochDay() : day, time));
        } catch (QueryException overflow) {
            throw cursor.invalid();
        }
    }

    private static boolean startsWithTime(TextCursor cursor) {
        while (cursor.atDigit()) {
            cursor.takeDigit();
        }
        return cursor.take(':');
    }

    /// Text may follow only a date that has all three fields.
    private static long date(TextCursor cursor, int yearDigits) {
        int year = (cursor.takeMinus() ? -1 : 1) * cursor.takeNumber(4, yearDigits);
        int month = field(cursor, '-', 1);
        int day = field(cursor, '-', 1);
        cursor.require(Civil.isDate(year, month, day));
        return Civil.epochDay(year, month, day);
    }

    private static long time(TextCursor cursor) {
        int hour = cursor.takeNumber(1, 2);
        int minute = field(cursor, ':', 0);
        int second = field(cursor, ':', 0);
        cursor.require(hour < 24 && minute < 60 && second < 60);
        long micros = hour * Micros.PER_HOUR + minute * Micros.PER_MINUTE + second * Micros.PER_SECOND;
        if (cursor.take('.')) {
            for (long place = Micros.PER_SECOND / 10; cursor.atDigit(); place /= 10) {
                micros += place * cursor.takeDigit();
            }
        }
        return micros;
    }

    private static int field(TextCursor cursor, char separator, int atEnd) {
        if (cursor.remaining() == 0) {
            return atEnd;
        }
        cursor.require(cursor.take(separator));
        return cursor.takeNumber(1, 2);
    }

    private static SessionZone zone(TextCursor cursor) {
        try {
            return SessionZone.named(cursor.rest().trim());
        } catch (QueryException unknown) {
            throw cursor.invalid();
        }
    }
}
