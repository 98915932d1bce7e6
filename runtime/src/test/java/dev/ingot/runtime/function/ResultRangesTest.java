package dev.ingot.runtime.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.function.time.Micros;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.type.Range;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResultRangesTest {
    private static final Range DAYS = new Range(
            LocalDate.of(1992, 1, 1).toEpochDay(), LocalDate.of(1998, 12, 31).toEpochDay());

    @ParameterizedTest
    @ValueSource(strings = {"year", "quarter", "month", "weekofyear", "dayofyear", "day", "dayofweek", "weekday"})
    void aDateFieldFillsItsRange(String name) {
        ScalarFunction function = bind(name, CallOperand.variable(Primitive.DATE));
        assertFilled(
                function,
                IntStream.rangeClosed((int) DAYS.min(), (int) DAYS.max())
                        .boxed()
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"hour", "minute", "second"})
    void aTimeFieldFillsItsRange(String name) {
        ScalarFunction function = bind(name, CallOperand.variable(Primitive.TIMESTAMP));
        assertFilled(function, new SplittableRandom(24).longs(1_000).boxed().toList());
    }

    @Test
    void extractFindsItsDateAfterTheField() {
        ScalarFunction function =
                bind("extract", CallOperand.constant(Primitive.STRING, "year"), CallOperand.variable(Primitive.DATE));
        assertThat(ResultRanges.of(function, index -> index == 1 ? DAYS : Range.ALL))
                .contains(new ResultRanges.Bounds(1992, 1998));
    }

    /// Among the zones are offsets of odd minutes and seconds, a skipped midnight and a skipped day.
    @ParameterizedTest
    @ValueSource(
            strings = {"UTC", "+05:45", "Africa/Monrovia", "America/Sao_Paulo", "Pacific/Apia", "Australia/Lord_Howe"})
    void truncatedTimestampsKeepToTheirBounds(String zone) {
        SplittableRandom random = new SplittableRandom(25);
        for (String unit : List.of("millisecond", "second", "minute", "hour", "day", "week", "month", "year")) {
            ScalarFunction function = FunctionRegistry.bind(
                    "date_trunc",
                    List.of(CallOperand.constant(Primitive.STRING, unit), CallOperand.variable(Primitive.TIMESTAMP)),
                    ZoneId.of(zone));
            for (int year : new int[] {1890, 1971, 2011, 2017, 2099}) {
                long start = LocalDate.of(year, 1, 1).toEpochDay() * Micros.PER_DAY;
                Range period = new Range(start, start + 400 * Micros.PER_DAY);
                ResultRanges.Bounds bounds =
                        ResultRanges.of(function, _ -> period).orElseThrow();
                long[] results = LongStream.concat(
                                LongStream.of(period.min(), period.max()),
                                random.longs(400, period.min(), period.max()))
                        .map(time -> (Long) Constants.invoke(function, List.of(unit, time)))
                        .toArray();
                assertThat(LongStream.of(results))
                        .allMatch(time -> bounds.range().contains(new Range(time, time)) && time % bounds.step() == 0);
                assertThat(bounds.step()).isGreaterThanOrEqualTo(1_000);
            }
        }
    }

    private static void assertFilled(ScalarFunction function, List<?> operands) {
        LongSummaryStatistics results = operands.stream()
                .mapToLong(operand -> (Integer) Constants.invoke(function, List.of(operand)))
                .summaryStatistics();
        assertThat(ResultRanges.of(function, _ -> DAYS))
                .contains(new ResultRanges.Bounds(results.getMin(), results.getMax()));
    }

    private static ScalarFunction bind(String name, CallOperand... operands) {
        return FunctionRegistry.bind(name, List.of(operands), ZoneOffset.UTC);
    }
}
