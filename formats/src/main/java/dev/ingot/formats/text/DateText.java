package dev.ingot.formats.text;

import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.function.time.Civil;
import dev.ingot.runtime.function.time.Micros;
import dev.ingot.runtime.function.time.PlainDates;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/// Reads a date or a timestamp as people write it. The fields describe the last one that was read.
///
/// ```
/// date  2024-01-31 | 2024/1/31 | 31.01.2024 | 31/01/2024 | 1/31/2024 | 31 Jan 2024 | 31-Jan-2024 | January 31, 2024
/// time  (' ' | T) h:mm [:ss [.fraction]] [AM | PM] [Z | UTC | +hh[[:]mm[:ss]]]
/// ```
final class DateText {
    static final long NONE = Long.MIN_VALUE;

    private static final List<String> MONTHS = Arrays.stream(Month.values())
            .map(month -> month.name().toLowerCase(Locale.ROOT))
            .toList();
    private static final List<String> SHORT_MONTHS =
            MONTHS.stream().map(month -> month.substring(0, 3)).toList();

    /// The day if days come before months, or [#NONE]. Most spellings give the same day either way.
    long dayFirst;
    long monthFirst;
    /// Microseconds since midnight, or [#NONE].
    long time;
    /// Microseconds ahead of UTC, or [#NONE].
    long offset;

    private final Symbols symbols = new Symbols();
    private final DatePatterns patterns;

    DateText(DatePatterns patterns) {
        this.patterns = patterns;
    }

    boolean read(long text, int length) {
        symbols.open(text, length);
        time = NONE;
        offset = NONE;
        if (!patterns.formatters().isEmpty() && readByPattern()) {
            return true;
        }
        readDate();
        return (dayFirst != NONE || monthFirst != NONE) && (symbols.remaining() == 0 || (readTime() && readOffset()));
    }

    private boolean readByPattern() {
        TemporalAccessor parsed = patterns.parse(Utf8.decode(symbols.address(), symbols.remaining()));
        LocalDate date = parsed == null ? null : parsed.query(TemporalQueries.localDate());
        if (parsed == null || date == null) {
            return false;
        }
        settle(date.toEpochDay());
        LocalTime local = parsed.query(TemporalQueries.localTime());
        if (local == null) {
            // An hour without AM or PM is no time, and must not be dropped.
            return !parsed.isSupported(ChronoField.HOUR_OF_AMPM);
        }
        time = local.toNanoOfDay() / 1000;
        if (parsed.isSupported(ChronoField.INSTANT_SECONDS)) {
            offset = (date.toEpochSecond(local, ZoneOffset.UTC) - parsed.getLong(ChronoField.INSTANT_SECONDS))
                    * Micros.PER_SECOND;
        }
        return true;
    }

    private void readDate() {
        settle(symbols.remaining() < PlainDates.DATE_LENGTH ? NONE : PlainDates.read(symbols.address()));
        if (dayFirst != NONE) {
            symbols.skip(PlainDates.DATE_LENGTH);
        } else if (symbols.atDigit()) {
            readFromNumber();
        } else {
            int month = takeMonth();
            int day = symbols.take(' ') ? symbols.takeNumber(1, 2) : -1;
            symbols.take(',');
            settle(day(symbols.take(' ') ? symbols.takeNumber(4, 4) : -1, month, day));
        }
    }

    private void readFromNumber() {
        int before = symbols.remaining();
        int first = symbols.takeNumber(1, 4);
        int digits = before - symbols.remaining();
        int separator = symbols.peek();
        if (digits == 3 || separator < 0 || "-/. ".indexOf(separator) < 0) {
            return;
        }
        symbols.skip(1);
        boolean named = !symbols.atDigit();
        int second = named ? takeMonth() : symbols.takeNumber(1, 2);
        if ((separator == ' ' && !named) || !symbols.take(separator)) {
            return;
        }
        if (digits == 4) {
            settle(day(first, second, symbols.takeNumber(1, 2)));
            return;
        }
        int year = symbols.takeNumber(4, 4);
        settle(day(year, second, first));
        // Nobody puts the month first between dots.
        if (!named && separator != '.') {
            monthFirst = patterns.dayFirst().orElse(false) ? NONE : day(year, first, second);
            dayFirst = patterns.dayFirst().orElse(true) ? dayFirst : NONE;
        }
    }

    private int takeMonth() {
        for (int month = 0; month < MONTHS.size(); month++) {
            if (symbols.take(MONTHS.get(month)) || symbols.take(SHORT_MONTHS.get(month))) {
                return month + 1;
            }
        }
        return -1;
    }

    private boolean readTime() {
        int hour = symbols.take(' ') || symbols.take('T') ? symbols.takeNumber(1, 2) : -1;
        int minute = symbols.take(':') ? symbols.takeNumber(2, 2) : -1;
        int second = symbols.take(':') ? symbols.takeNumber(2, 2) : 0;
        long micros = 0;
        if (symbols.take('.')) {
            for (long place = Micros.PER_SECOND / 10; symbols.atDigit(); place /= 10) {
                micros += place * (symbols.next() - '0');
            }
        }
        symbols.skipBlanks();
        boolean afternoon = symbols.take("pm");
        if (afternoon || symbols.take("am")) {
            hour = hour < 1 || hour > 12 ? -1 : hour % 12 + (afternoon ? 12 : 0);
            symbols.skipBlanks();
        }
        time = micros(hour, minute, second) + micros;
        return (hour | minute | second) >= 0 && hour < 24 && minute < 60 && second < 60;
    }

    private boolean readOffset() {
        if (symbols.remaining() == 0) {
            return true;
        }
        offset = 0;
        if (symbols.takeLast("z") || symbols.takeLast("utc")) {
            return true;
        }
        boolean behind = symbols.take('-');
        int hours = behind || symbols.take('+') ? symbols.takeNumber(2, 2) : -1;
        int minutes = symbols.take(':') || symbols.atDigit() ? symbols.takeNumber(2, 2) : 0;
        int seconds = symbols.take(':') ? symbols.takeNumber(2, 2) : 0;
        offset = (behind ? -1 : 1) * micros(hours, minutes, seconds);
        return (hours | minutes | seconds) >= 0
                && hours <= 18
                && minutes < 60
                && seconds < 60
                && symbols.remaining() == 0;
    }

    private void settle(long day) {
        dayFirst = day;
        monthFirst = day;
    }

    private static long micros(int hours, int minutes, int seconds) {
        return hours * Micros.PER_HOUR + minutes * Micros.PER_MINUTE + seconds * Micros.PER_SECOND;
    }

    private static long day(int year, int month, int day) {
        return year >= 0 && Civil.isDate(year, month, day) ? Civil.epochDay(year, month, day) : NONE;
    }
}
