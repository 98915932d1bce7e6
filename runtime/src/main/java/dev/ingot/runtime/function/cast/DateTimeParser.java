package dev.ingot.runtime.function.cast;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.OnBadText;
import dev.ingot.runtime.function.SessionZone;
import dev.ingot.runtime.function.time.Civil;
import dev.ingot.runtime.function.time.Micros;
import dev.ingot.runtime.function.time.PlainDates;
import dev.ingot.runtime.memory.Memory;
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

    public static int parseDate(FunctionContext context, long text, int length, OnBadText onBad) {
        int date = PlainDates.DATE_LENGTH;
        long plain = length == date || (length > date && Memory.getByte(text + date) == ' ')
                ? PlainDates.read(text)
                : PlainDates.DECLINED;
        context.isNull = false;
        return plain != PlainDates.DECLINED ? (int) plain : anyDate(context, text, length, onBad);
    }

    private static int anyDate(FunctionContext context, long text, int length, OnBadText onBad) {
        TextCursor cursor = new TextCursor(text, length, Primitive.DATE);
        long day = date(cursor, DATE_YEAR_DIGITS);
        cursor.require(day == (int) day && (cursor.remaining() == 0 || cursor.take(' ') || cursor.take('T')));
        cursor.settle(context, onBad);
        return (int) day;
    }

    /// A TIMESTAMP_NTZ ignores the zone in its text. A TIMESTAMP with no date is today's.
    public static long parseTimestamp(
            FunctionContext context, long text, int length, OnBadText onBad, SessionZone session, DataType type) {
        long local = PlainDates.timestamp(text, length);
        if (local == PlainDates.DECLINED) {
            return anyTimestamp(context, text, length, onBad, session, type);
        }
        context.isNull = false;
        return type == Primitive.TIMESTAMP && Memory.getByte(text + length - 1) == 'Z'
                ? local
                : session.toInstant(local);
    }

    private static long anyTimestamp(
            FunctionContext context, long text, int length, OnBadText onBad, SessionZone session, DataType type) {
        TextCursor cursor = new TextCursor(text, length, type);
        boolean zoned = type == Primitive.TIMESTAMP;
        boolean today = zoned && (cursor.take('T') || startsWithTime(new TextCursor(text, length, type)));
        long day = today ? 0 : date(cursor, TIMESTAMP_YEAR_DIGITS);
        long time = 0;
        if (today || cursor.remaining() > 0) {
            cursor.require(today || cursor.take(' ') || cursor.take('T'));
            time = time(cursor);
        }
        long timestamp = 0;
        try {
            SessionZone named =
                    cursor.remaining() > 0 ? SessionZone.named(cursor.rest().trim()) : session;
            SessionZone zone = zoned ? named : session;
            if (!cursor.hasFailed()) {
                timestamp = zone.toInstant(
                        Micros.at(today ? LocalDate.now(zone.id()).toEpochDay() : day, time));
            }
        } catch (QueryException unknownZoneOrOverflow) {
            cursor.require(false);
        }
        cursor.settle(context, onBad);
        return timestamp;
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
        return cursor.require(Civil.isDate(year, month, day)) ? Civil.epochDay(year, month, day) : 0;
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
}
