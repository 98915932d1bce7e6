package dev.ingot.runtime.function.time;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.function.SessionZone;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/// The calendar's integer arithmetic, against java.time.
class CalendarPropertiesTest {
    private final SplittableRandom random = new SplittableRandom(1970);

    @Test
    void fieldsAreRightThroughACycleAndAtTheExtremes() {
        IntStream.range(-50_000, 100_000).forEach(CalendarPropertiesTest::checkFields);
        random.ints(20_000).forEach(CalendarPropertiesTest::checkFields);
        for (int i = 0; i < 400; i++) {
            checkFields(Integer.MIN_VALUE + i);
            checkFields(Integer.MAX_VALUE - i);
        }
    }

    @Test
    void addsMonths() {
        for (int i = 0; i < 20_000; i++) {
            int day = random.nextInt(-1_000_000, 1_000_000);
            int months = random.nextInt(-5_000, 5_000);
            assertThat((long) Dates.addMonths(day, months))
                    .isEqualTo(LocalDate.ofEpochDay(day).plusMonths(months).toEpochDay());
        }
    }

    @Test
    void movesAndTruncatesTimestampsAcrossChangesOfTheClocks() {
        for (String name : List.of("UTC", "+05:30", "America/Sao_Paulo", "Australia/Lord_Howe", "Pacific/Apia")) {
            ZoneId id = ZoneId.of(name);
            SessionZone zone = new SessionZone(id);
            for (int i = 0; i < 5_000; i++) {
                Instant around = Instant.ofEpochSecond(random.nextLong(-3_000_000_000L, 1_500_000_000L));
                Instant change = id.getRules().isFixedOffset()
                        ? around
                        : id.getRules().nextTransition(around).getInstant();
                ZonedDateTime time =
                        change.plusSeconds(random.nextLong(-100_000, 100_000)).atZone(id);
                int days = random.nextInt(-2, 3);
                long timestamp = micros(time);
                assertThat(Timestamps.hour(timestamp, zone)).isEqualTo(time.getHour());
                assertThat(Timestamps.plusMonths(timestamp, days, -1, zone)).isEqualTo(micros(time.minusMonths(days)));
                assertThat(Timestamps.plusInterval(timestamp, days * (Micros.PER_DAY + Micros.PER_HOUR), 1, zone))
                        .isEqualTo(micros(time.plusDays(days).plusHours(days)));
                assertThat(Truncation.timestamp(timestamp, Truncation.Unit.HOUR, zone))
                        .isEqualTo(micros(time.truncatedTo(ChronoUnit.HOURS)));
                assertThat(Truncation.timestamp(timestamp, Truncation.Unit.MONTH, zone))
                        .isEqualTo(micros(time.toLocalDate().withDayOfMonth(1).atStartOfDay(id)));
            }
        }
    }

    private static long micros(ZonedDateTime time) {
        return time.toEpochSecond() * Micros.PER_SECOND;
    }

    private static void checkFields(int day) {
        LocalDate date = LocalDate.ofEpochDay(day);
        long[] expected = {
            date.getYear(),
            date.getMonthValue(),
            date.getDayOfMonth(),
            date.getDayOfYear(),
            date.getDayOfWeek().getValue(),
            date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR),
            date.get(IsoFields.WEEK_BASED_YEAR),
            date.lengthOfMonth(),
            day
        };
        long[] actual = {
            Civil.year(day),
            Civil.month(day),
            Civil.dayOfMonth(day),
            Civil.dayOfYear(day),
            Civil.isoDayOfWeek(day),
            Civil.week(day),
            Civil.yearOfWeek(day),
            Civil.monthLength(date.getYear(), date.getMonthValue()),
            Civil.epochDay(date.getYear(), date.getMonthValue(), date.getDayOfMonth())
        };
        assertThat(actual).isEqualTo(expected);
    }
}
