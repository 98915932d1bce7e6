package dev.ingot.runtime.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.function.ScalarFunction.Trait;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.IntervalType.Unit;
import dev.ingot.runtime.type.Primitive;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Replays calls whose outcomes were recorded from Spark.
///
/// A line holds, separated by tabs, `[zone ID] name`, each operand as `TYPE:text`, and `=>` with the outcome:
/// `TYPE:text`, `TYPE NULL` or `error SQLSTATE`. The name of a cast is `cast TYPE` or `try_cast TYPE`. Where Ingot
/// differs on purpose, a comment above the line says what Spark gives.
class RecordedCallsTest {
    @ParameterizedTest
    @ValueSource(strings = {"casts", "operators", "mathematics", "strings", "dates"})
    void agreesWithSpark(String topic) throws IOException {
        List<String> differences = new ArrayList<>();
        for (String line : lines(topic)) {
            String[] parts = line.split("\t=> ", -1);
            String expected = parts[1].replace("\\0", "\0");
            String outcome = new RecordedCall(parts[0]).outcome();
            if (!outcome.equals(expected)) {
                differences.add(line + "\tbut was " + outcome);
            }
        }
        assertThat(String.join("\n", differences)).isEmpty();
    }

    private static List<String> lines(String topic) throws IOException {
        try (InputStream file = RecordedCallsTest.class.getResourceAsStream("/functions/" + topic + ".tsv")) {
            return new String(file.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .toList();
        }
    }

    private static final class RecordedCall {
        private final String name;
        private final ZoneId zone;
        private final List<String> operandTexts;

        RecordedCall(String text) {
            List<String> cells = List.of(text.split("\t", -1));
            String[] words = cells.getFirst().split(" ", 3);
            boolean zoned = words[0].equals("zone");
            name = zoned ? words[2] : cells.getFirst();
            zone = zoned ? ZoneId.of(words[1]) : ZoneOffset.UTC;
            operandTexts = cells.subList(1, cells.size());
        }

        String outcome() {
            try {
                List<CallOperand> operands = Stream.concat(
                                operandTexts.stream().map(this::operand),
                                FunctionRegistry.defaults(name, operandTexts.size()).stream())
                        .toList();
                ScalarFunction function = bind(operands);
                Object result = invoke(function, operands);
                requireSameOnColumns(function, operands, result);
                DataType type = function.resultType();
                return type.sql()
                        + (result == null
                                ? " NULL"
                                : ":"
                                        + invoke(
                                                Casts.bind(type, Primitive.STRING, zone),
                                                List.of(CallOperand.constant(type, result))));
            } catch (QueryException failure) {
                return "error " + failure.state().code();
            }
        }

        /// A bind step may pick another method when it cannot see the operands' values.
        private void requireSameOnColumns(ScalarFunction function, List<CallOperand> operands, Object result) {
            ScalarFunction general;
            try {
                general = bind(operands.stream()
                        .map(operand -> CallOperand.variable(operand.type()))
                        .toList());
            } catch (QueryException needsConstant) {
                return;
            }
            if (general.resultType().equals(function.resultType())) {
                assertThat(invoke(general, operands))
                        .as("%s%s", name, operandTexts)
                        .isEqualTo(result);
            }
        }

        private ScalarFunction bind(List<CallOperand> operands) {
            String[] words = name.split(" ", 2);
            return switch (words[0]) {
                case "cast" -> Casts.bind(operands.getFirst().type(), type(words[1]), zone);
                case "try_cast" -> Casts.bindTry(operands.getFirst().type(), type(words[1]), zone);
                default -> FunctionRegistry.bind(name, operands, zone);
            };
        }

        private Object invoke(ScalarFunction function, List<CallOperand> operands) {
            List<Object> values = new ArrayList<>();
            for (CallOperand operand : operands) {
                values.add(cast(
                        operand.value(), operand.type(), function.operandTypes().get(values.size())));
            }
            try {
                Object result = Constants.invoke(function, values);
                if (result instanceof BigDecimal decimal) {
                    assertThat(decimal.precision())
                            .isLessThanOrEqualTo(((DecimalType) function.resultType()).precision());
                }
                return result;
            } catch (QueryException failure) {
                assertThat(function.traits()).as("%s%s", name, operandTexts).contains(Trait.CAN_FAIL);
                throw failure;
            }
        }

        private CallOperand operand(String text) {
            String[] parts = text.split(":", 2);
            DataType type = type(parts[0]);
            return CallOperand.constant(type, type == Primitive.VOID ? null : cast(parts[1], Primitive.STRING, type));
        }

        private Object cast(Object value, DataType from, DataType to) {
            return Constants.invoke(Casts.bind(from, to, zone), Collections.singletonList(value));
        }

        private static DataType type(String sql) {
            String[] words = sql.split("[ (,)]", -1);
            return switch (words[0]) {
                case "DECIMAL" -> new DecimalType(Integer.parseInt(words[1]), Integer.parseInt(words[2]));
                case "INTERVAL" -> new IntervalType(Unit.valueOf(words[1]), Unit.valueOf(words[words.length - 1]));
                default -> Primitive.valueOf(sql);
            };
        }
    }
}
