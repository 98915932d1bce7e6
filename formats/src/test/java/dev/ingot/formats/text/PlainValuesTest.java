package dev.ingot.formats.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.function.cast.Digits;
import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.function.time.PlainDates;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.LimitedBudget;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/// Holds the word-at-a-time readers and printers to the JDK's.
class PlainValuesTest {
    private final SplittableRandom random = new SplittableRandom(6);
    private final Allocator allocator = new Allocator(LimitedBudget.unlimited());
    private final long text = allocator.allocateZeroed(2 * Digits.ROOM);

    @AfterEach
    void close() {
        allocator.close();
    }

    private String printed(LongUnaryOperator printer) {
        return Utf8.decode(text, (int) (printer.applyAsLong(text) - text));
    }

    @Test
    void whateverIsNotDeclinedIsReadAsTheJdkReadsIt() {
        int taken = 0;
        for (int round = 0; round < 50_000; round++) {
            String number = random.ints(1 + random.nextInt(18), 0, 34)
                    .mapToObj(pick -> pick < 30 ? Integer.toString(pick % 10) : ".-.:".substring(pick - 30, pick - 29))
                    .collect(Collectors.joining());
            Digits.ascii(text, number + ",.5");
            long integer = PlainValues.integer(text, number.length());
            double decimal = PlainValues.decimal(text, number.length(), (byte) '.');
            if (integer != PlainValues.DECLINED) {
                assertThat(integer).isEqualTo(Long.parseLong(number));
            }
            if (!Double.isNaN(decimal)) {
                assertThat(Double.valueOf(decimal)).as(number).isEqualTo(Double.valueOf(number));
                taken++;
            }
        }
        assertThat(taken).isGreaterThan(20_000);
    }

    @Test
    void numbersPrintAsInTheJdk() {
        for (int round = 0; round < 50_000; round++) {
            long value = random.nextLong() >> random.nextInt(Long.SIZE);
            int scale = random.nextInt(19);
            double floating = (double) value / Math.pow(10, scale);
            assertThat(printed(at -> Digits.integer(at, value))).isEqualTo(Long.toString(value));
            assertThat(printed(at -> Digits.decimal(at, value, value >> 63, scale)))
                    .isEqualTo(BigDecimal.valueOf(value, scale).toPlainString());
            assertThat(printed(at -> Digits.floating(at, floating))).isEqualTo(Double.toString(floating));
        }
    }

    @Test
    void timestampsGoBothWays() {
        for (int round = 0; round < 20_000; round++) {
            Instant instant =
                    Instant.ofEpochSecond(random.nextInt(), 1000L * random.nextInt(3) * random.nextInt(500_000));
            long micros = instant.getEpochSecond() * 1_000_000 + instant.getNano() / 1000;
            String printed = printed(at -> Digits.offset(Digits.timestamp(at, micros, 'T'), 0));
            assertThat(Instant.parse(printed)).isEqualTo(instant);
            assertThat(PlainDates.timestamp(text, printed.length() - round % 2))
                    .as(printed)
                    .isEqualTo(micros);
        }
        for (String other : List.of(
                "2024-01-01 24:00:00",
                "2024-01-01 10:60:00",
                "2024-01-01 10:00;00",
                "2024-01-01 10:00:00.",
                "2024-01-01 10:00:00+01",
                "2024-01-01_10:00:00")) {
            Digits.ascii(text, other);
            assertThat(PlainDates.timestamp(text, other.length())).as(other).isEqualTo(PlainValues.DECLINED);
        }
    }

    @Test
    void everyUsualDateGoesBothWays() {
        LocalDate.of(1900, 1, 1).datesUntil(LocalDate.of(2100, 1, 1)).forEach(date -> {
            assertThat(printed(at -> Digits.date(at, (int) date.toEpochDay()))).isEqualTo(date.toString());

            assertThat(PlainDates.read(text)).isEqualTo(date.toEpochDay());
        });
        for (String other : List.of(
                "2023-02-29",
                "1900-02-29",
                "2124-01-01",
                "3024-01-01",
                "2024-21-01",
                "2024-01-41",
                "2024\0\0\0\0\0\0",
                "2024-13-01",
                "2024-00-10",
                "2024-04-31",
                "2024-01-00",
                "2024/01/01",
                "20x4-01-01",
                "2024-01-1:",
                "2024-0:-01",
                "2024-01/01")) {
            Digits.ascii(text, other);
            assertThat(PlainDates.read(text)).as(other).isEqualTo(PlainValues.DECLINED);
        }
    }
}
