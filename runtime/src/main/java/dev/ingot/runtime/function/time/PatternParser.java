package dev.ingot.runtime.function.time;

import dev.ingot.runtime.decimal.PowersOfTen;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.OnBadText;
import dev.ingot.runtime.function.SessionZone;
import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.memory.Memory;
import java.text.Format;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Reads timestamps by one of Spark's patterns. Fields that it leaves out are those of 1970-01-01 00:00:00. Numbers
/// between separators are read in place; other patterns, and text that does not fit, go to the JDK. Thread-safe.
public final class PatternParser {
    private static final SqlState UNPARSABLE = new SqlState("22007");
    private static final long UNDECIDED = FixedLayout.DECLINED;
    private static final long MISMATCH = UNDECIDED + 1;

    private final String pattern;

    /// As a `Format`, the JDK's parser tells of a mismatch without an exception.
    private final Format general;

    /// Null if some part needs the JDK.
    private final PatternPart @Nullable [] numeric;

    private final @Nullable FixedLayout layout;

    /// Compiles a pattern.
    ///
    /// @throws QueryException if it is not valid
    public PatternParser(String pattern) {
        List<PatternPart> parts = PatternPart.split(pattern, true);
        this.pattern = pattern;
        general = PatternPart.formatter(pattern, parts, true).toFormat();
        numeric = isNumeric(parts) ? parts.toArray(PatternPart[]::new) : null;
        layout = numeric == null ? null : FixedLayout.of(parts);
    }

    /// Whether each field is a number that occurs once, and whose end is known without looking further.
    private static boolean isNumeric(List<PatternPart> parts) {
        Set<Character> seen = new HashSet<>();
        for (int i = 0; i < parts.size(); i++) {
            PatternPart part = parts.get(i);
            boolean delimited = i + 1 == parts.size() || parts.get(i + 1).letter() == PatternPart.LITERAL;
            boolean simple = switch (part.letter()) {
                case PatternPart.LITERAL ->
                    part.text().length() == 1
                            && part.text().charAt(0) < 128
                            && !Character.isDigit(part.text().charAt(0));
                case 'y' -> part.count() == 4;
                case 'M', 'd', 'H', 'm', 's' -> part.count() == 2 || (part.count() == 1 && delimited);
                case 'S' -> delimited;
                default -> false;
            };
            if (!simple || (part.letter() != PatternPart.LITERAL && !seen.add(part.letter()))) {
                return false;
            }
        }
        return true;
    }

    /// The timestamp that the text spells.
    ///
    /// @param zone where the text's time is local, unless it names a zone
    /// @param zoned false to ignore a zone in the text
    public long parse(
            FunctionContext context, long text, int length, OnBadText onBad, SessionZone zone, boolean zoned) {
        long local = layout == null ? UNDECIDED : layout.parse(text, length);
        if (local == UNDECIDED && numeric != null) {
            local = parseNumbers(numeric, text, text + length);
        }
        if (local != UNDECIDED && local != MISMATCH) {
            context.isNull = false;
            return zone.toInstant(local);
        }
        OptionalLong timestamp =
                local == MISMATCH ? OptionalLong.empty() : parseAny(Utf8.decode(text, length), zone, zoned);
        if (onBad.fails(context, timestamp.isEmpty())) {
            throw new QueryException(
                            UNPARSABLE,
                            Errors.quote(Utf8.decode(text, length)) + " is not a date or time of the form "
                                    + Errors.quote(pattern))
                    .withHint("try_to_date and try_to_timestamp give NULL instead");
        }
        return timestamp.orElse(0);
    }

    private static long parseNumbers(PatternPart[] parts, long start, long end) {
        int year = 1970;
        int month = 1;
        int day = 1;
        long time = 0;
        long position = start;
        for (PatternPart part : parts) {
            char letter = part.letter();
            if (letter == PatternPart.LITERAL) {
                if (position == end || Memory.getByte(position++) != part.text().charAt(0)) {
                    return mayFit(parts, start, end) ? UNDECIDED : MISMATCH;
                }
                continue;
            }
            int most = letter == 'S' ? part.count() : Math.max(part.count(), 2);
            int value = 0;
            int digits = 0;
            for (int digit;
                    digits < most && position < end && (digit = Memory.getByte(position) - '0') >= 0 && digit <= 9;
                    digits++, position++) {
                value = value * 10 + digit;
            }
            if (digits < (letter == 'S' ? 1 : part.count())
                    || (letter == 'H' && value > 23)
                    || ((letter == 'm' || letter == 's') && value > 59)) {
                return mayFit(parts, start, end) ? UNDECIDED : MISMATCH;
            }
            switch (letter) {
                case 'y' -> year = value;
                case 'M' -> month = value;
                case 'd' -> day = value;
                case 'H' -> time += value * Micros.PER_HOUR;
                case 'm' -> time += value * Micros.PER_MINUTE;
                case 's' -> time += value * Micros.PER_SECOND;
                default -> time += value * Micros.PER_SECOND / PowersOfTen.low(digits);
            }
        }
        return position == end && Civil.isDate(year, month, day)
                ? Civil.epochDay(year, month, day) * Micros.PER_DAY + time
                : UNDECIDED;
    }

    /// Whether the text has the pattern's separators in their order, without which the JDK need not be asked.
    private static boolean mayFit(PatternPart[] parts, long start, long end) {
        long position = start;
        for (PatternPart part : parts) {
            if (part.letter() == PatternPart.LITERAL
                    && !Character.isLetter(part.text().charAt(0))) {
                while (position < end && Memory.getByte(position) != part.text().charAt(0)) {
                    position++;
                }
                position++;
            }
        }
        return position <= end;
    }

    private OptionalLong parseAny(String text, SessionZone zone, boolean zoned) {
        ParsePosition position = new ParsePosition(0);
        if (!(general.parseObject(text, position) instanceof TemporalAccessor fields)
                || position.getErrorIndex() >= 0
                || position.getIndex() < text.length()) {
            return OptionalLong.empty();
        }
        try {
            ZoneId named = zoned ? fields.query(TemporalQueries.zone()) : null;
            long local = Micros.at(date(fields).toEpochDay(), time(fields).toNanoOfDay() / 1000);
            return OptionalLong.of((named == null ? zone : new SessionZone(named)).toInstant(local));
        } catch (DateTimeException mismatch) {
            return OptionalLong.empty();
        }
    }

    private static LocalDate date(TemporalAccessor fields) {
        LocalDate whole = fields.query(TemporalQueries.localDate());
        if (whole != null) {
            return whole;
        }
        int year = field(fields, ChronoField.YEAR, 1970);
        LocalDate ordinal = LocalDate.ofYearDay(year, field(fields, ChronoField.DAY_OF_YEAR, 1));
        LocalDate date = LocalDate.of(
                year,
                field(fields, ChronoField.MONTH_OF_YEAR, ordinal.getMonthValue()),
                field(fields, ChronoField.DAY_OF_MONTH, ordinal.getDayOfMonth()));
        if (fields.isSupported(ChronoField.DAY_OF_YEAR) && !date.equals(ordinal)) {
            throw new DateTimeException("the fields disagree");
        }
        return date;
    }

    private static LocalTime time(TemporalAccessor fields) {
        int halfDayHour = field(fields, ChronoField.HOUR_OF_AMPM, 0) + 12 * field(fields, ChronoField.AMPM_OF_DAY, 0);
        return LocalTime.of(
                field(fields, ChronoField.HOUR_OF_DAY, halfDayHour),
                field(fields, ChronoField.MINUTE_OF_HOUR, 0),
                field(fields, ChronoField.SECOND_OF_MINUTE, 0),
                field(fields, ChronoField.NANO_OF_SECOND, 0));
    }

    private static int field(TemporalAccessor fields, ChronoField field, int missing) {
        return fields.isSupported(field) ? fields.get(field) : missing;
    }
}
