package dev.ingot.runtime.function.time;

import java.time.LocalDate;

/// Prints dates and timestamps as Spark does.
public final class DateTimeText {
    private DateTimeText() {}

    public static String formatDate(int day) {
        return LocalDate.ofEpochDay(day).toString();
    }

    public static String formatTimestamp(long local) {
        long time = Math.floorMod(local, Micros.PER_DAY);
        StringBuilder text = new StringBuilder(formatDate(Micros.day(local))).append(' ');
        appendTwoDigits(text, time / Micros.PER_HOUR).append(':');
        appendTwoDigits(text, time / Micros.PER_MINUTE % 60).append(':');
        appendTwoDigits(text, time / Micros.PER_SECOND % 60);
        return appendFraction(text, time % Micros.PER_SECOND).toString();
    }

    private static StringBuilder appendTwoDigits(StringBuilder text, long value) {
        return text.append(value < 10 ? "0" : "").append(value);
    }

    /// Appends a fraction of a second without its trailing zeros.
    private static StringBuilder appendFraction(StringBuilder text, long micros) {
        long rest = micros;
        text.append(rest == 0 ? "" : ".");
        for (long place = Micros.PER_SECOND / 10; rest != 0; place /= 10) {
            text.append(rest / place);
            rest %= place;
        }
        return text;
    }
}
