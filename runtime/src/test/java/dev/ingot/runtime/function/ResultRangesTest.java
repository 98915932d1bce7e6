package dev.ingot.runtime.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.type.Range;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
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
                .contains(new Range(1992, 1998));
    }

    private static void assertFilled(ScalarFunction function, List<?> operands) {
        LongSummaryStatistics results = operands.stream()
                .mapToLong(operand -> (Integer) Constants.invoke(function, List.of(operand)))
                .summaryStatistics();
        assertThat(ResultRanges.of(function, _ -> DAYS)).contains(new Range(results.getMin(), results.getMax()));
    }

    private static ScalarFunction bind(String name, CallOperand... operands) {
        return FunctionRegistry.bind(name, List.of(operands), ZoneOffset.UTC);
    }
}
