package dev.ingot.jdbc;

import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Calendar;

/// Moves between instants and the clock of a `Calendar`'s zone, for the getters and setters that take one.
final class Calendars {
    private Calendars() {}

    static LocalDateTime reading(Instant instant, Calendar calendar) {
        return LocalDateTime.ofInstant(instant, calendar.getTimeZone().toZoneId());
    }

    static Instant instant(LocalDateTime reading, Calendar calendar) {
        return reading.atZone(calendar.getTimeZone().toZoneId()).toInstant();
    }
}
