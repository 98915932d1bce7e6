package dev.ingot.runtime.function.time;

import dev.ingot.runtime.decimal.PowersOfTen;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.SessionZone;
import dev.ingot.runtime.function.TextBuffer;
import dev.ingot.runtime.function.cast.Digits;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.Month;
import java.time.format.DateTimeFormatter;
import java.time.format.TextStyle;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Prints timestamps by one of Spark's patterns. Numbers, names and ISO offsets are written straight into the arena;
/// zones, eras and years outside 1 to 9999 are left to the JDK. Thread-safe.
public final class PatternPrinter {
    private static final int MICRO_DIGITS = 6;
    private static final int LONG_NAME = 4;

    private final DateTimeFormatter general;

    /// Null if some part needs the JDK.
    private final Field @Nullable [] fields;

    private final @Nullable FixedLayout layout;
    private final int expectedLength;

    private static final class Field {
        final char letter;
        final int count;

        /// The text for each value of the field, or none for a number.
        final byte[][] names;

        Field(PatternPart part) {
            letter = part.letter();
            count = part.count();
            TextStyle style = count == LONG_NAME ? TextStyle.FULL : TextStyle.SHORT;
            Stream<String> texts = switch (letter) {
                case PatternPart.LITERAL -> Stream.of(part.text());
                case 'a' -> Stream.of("AM", "PM");
                case 'E' -> Arrays.stream(DayOfWeek.values()).map(day -> day.getDisplayName(style, Locale.US));
                case 'M' ->
                    count < 3
                            ? Stream.empty()
                            : Arrays.stream(Month.values()).map(month -> month.getDisplayName(style, Locale.US));
                default -> Stream.empty();
            };
            names = texts.map(text -> text.getBytes(StandardCharsets.UTF_8)).toArray(byte[][]::new);
        }
    }

    /// Compiles a pattern.
    ///
    /// @throws QueryException if it is not valid
    public PatternPrinter(String pattern) {
        List<PatternPart> parts = PatternPart.split(pattern, false);
        general = PatternPart.formatter(pattern, parts, false);
        fields = parts.stream().allMatch(part -> part.isOneOf("'yMdDEaHhmsS") || isIsoOffset(part))
                ? parts.stream().map(Field::new).toArray(Field[]::new)
                : null;
        layout = FixedLayout.of(parts);
        expectedLength = pattern.length() + Digits.ROOM;
    }

    private static boolean isIsoOffset(PatternPart part) {
        return part.letter() == 'X' && (part.count() == 3 || part.count() == 5);
    }

    /// Returns the text as a function's result.
    public long print(FunctionContext context, long timestamp, SessionZone zone) {
        return append(context.startText(expectedLength), timestamp, zone).finish();
    }

    public TextBuffer append(TextBuffer text, long timestamp, SessionZone zone) {
        long local = zone.toLocal(timestamp);
        int day = Micros.day(local);
        int year = Civil.year(day);
        if (fields == null || year < 1 || year > 9999 || (local - timestamp) % Micros.PER_MINUTE != 0) {
            return text.append(print(timestamp, zone));
        }
        long time = local - day * Micros.PER_DAY;
        int second = (int) (time / Micros.PER_SECOND);
        if (layout != null) {
            layout.print(text, year, day, second);
            return text;
        }
        for (Field field : fields) {
            if (field.letter == PatternPart.LITERAL && field.names[0].length == 1) {
                text.appendByte(field.names[0][0]);
                continue;
            }
            if (field.letter == 'X') {
                text.advanceTo(Digits.offset(text.reserve(Digits.ROOM), local - timestamp));
                continue;
            }
            int value = switch (field.letter) {
                case 'y' -> field.count == 2 ? year % 100 : year;
                case 'M' -> Civil.month(day) - (field.names.length > 0 ? 1 : 0);
                case 'd' -> Civil.dayOfMonth(day);
                case 'D' -> Civil.dayOfYear(day);
                case 'E' -> Civil.weekday(day);
                case 'a' -> second / 3600 / 12;
                case 'H' -> second / 3600;
                case 'h' -> (second / 3600 + 11) % 12 + 1;
                case 'm' -> second / 60 % 60;
                case 's' -> second % 60;
                case 'S' ->
                    (int) (time % Micros.PER_SECOND * PowersOfTen.low(field.count) / PowersOfTen.low(MICRO_DIGITS));
                default -> 0;
            };
            if (field.names.length > 0) {
                text.append(field.names[value]);
            } else {
                text.appendDigits(
                        value, Math.max(field.count, value < 10 ? 1 : value < 100 ? 2 : value < 1000 ? 3 : 4));
            }
        }
        return text;
    }

    public String print(long timestamp, SessionZone zone) {
        try {
            return general.format(
                    Instant.EPOCH.plus(timestamp, ChronoUnit.MICROS).atZone(zone.id()));
        } catch (DateTimeException unprintable) {
            throw Errors.invalidArgument("the timestamp does not fit its pattern: " + unprintable.getMessage());
        }
    }
}
