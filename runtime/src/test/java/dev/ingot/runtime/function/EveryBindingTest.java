package dev.ingot.runtime.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.decimal.RandomNumbers;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.ScalarFunction.Trait;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.IntervalType.Unit;
import dev.ingot.runtime.type.Primitive;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// What generated code and the optimizer rely on, checked for every cast and for every function at many operand types.
class EveryBindingTest {
    private static final List<DataType> TYPES = Stream.<DataType>concat(
                    Arrays.stream(Primitive.values()),
                    Stream.of(
                            new DecimalType(5, 2),
                            new DecimalType(19, 0),
                            new DecimalType(38, 38),
                            IntervalType.YEAR_MONTH,
                            IntervalType.DAY_TIME,
                            new IntervalType(Unit.DAY, Unit.DAY)))
            .toList();

    /// Running out of room is no property of the operands' values, so it needs no trait.
    private static final List<SqlState> EXHAUSTION =
            List.of(SqlState.OUT_OF_MEMORY, SqlState.LIMIT_EXCEEDED, SqlState.UNSUPPORTED);

    private final SplittableRandom random = new SplittableRandom(22003);

    @ParameterizedTest
    @ValueSource(strings = {"UTC", "America/Los_Angeles"})
    void isCallableAndFailsOnlyAsDeclared(String zone) {
        Set<ScalarFunction> functions = bindAll(ZoneId.of(zone));
        assertThat(functions.size()).isGreaterThan(500);
        for (ScalarFunction function : functions) {
            assertCallable(function);
            for (int i = 0; i < 25; i++) {
                List<Object> operands =
                        function.operandTypes().stream().map(this::extreme).toList();
                try {
                    Constants.invoke(function, operands);
                } catch (QueryException failure) {
                    assertThat(function.has(Trait.CAN_FAIL) || EXHAUSTION.contains(failure.state()))
                            .as("%s%s of %s: %s", function.name(), function.operandTypes(), operands, failure)
                            .isTrue();
                }
            }
        }
    }

    private static Set<ScalarFunction> bindAll(ZoneId zone) {
        Set<ScalarFunction> functions = new LinkedHashSet<>();
        List<String> names = FunctionRegistry.names();
        CallOperand number = CallOperand.variable(Primitive.INT);
        for (DataType type : TYPES) {
            CallOperand first = CallOperand.variable(type);
            for (DataType second : TYPES) {
                addIfBound(functions, () -> Casts.bind(type, second, zone));
                for (String name : List.of("+", "-", "*", "/", "div", "%", "pmod")) {
                    addIfBound(
                            functions,
                            () -> FunctionRegistry.bind(name, List.of(first, CallOperand.variable(second)), zone));
                }
            }
            for (String name : List.of("round", "bround", "ceil", "floor")) {
                addIfBound(
                        functions,
                        () -> FunctionRegistry.bind(
                                name, List.of(first, CallOperand.constant(Primitive.INT, -1)), zone));
            }
            for (List<CallOperand> operands : List.of(
                    List.of(first),
                    List.of(first, first),
                    List.of(first, first, first),
                    List.of(first, number),
                    List.of(first, first, number),
                    List.of(first, number, first))) {
                names.forEach(name -> addIfBound(functions, () -> FunctionRegistry.bind(name, operands, zone)));
            }
        }
        return functions;
    }

    private static void addIfBound(Set<ScalarFunction> functions, Supplier<ScalarFunction> binder) {
        try {
            functions.add(binder.get());
        } catch (QueryException refused) {
            assertThat(refused.state().code()).startsWith("42");
        }
    }

    private Object extreme(DataType type) {
        return switch (type) {
            case Primitive.VOID -> null;
            case Primitive.BOOLEAN -> random.nextBoolean();
            case Primitive.TINYINT -> pick(-128, -1, 0, 127);
            case Primitive.SMALLINT -> pick(-32_768, -1, 0, 32_767);
            case Primitive.FLOAT -> pick(Float.NaN, -Float.MAX_VALUE, 0f, 1.5f, Float.POSITIVE_INFINITY);
            case Primitive.DOUBLE ->
                pick(Double.NaN, -Double.MAX_VALUE, 0d, Double.MIN_VALUE, Double.POSITIVE_INFINITY);
            case Primitive.STRING ->
                pick(
                        "",
                        "a",
                        "é😀",
                        "%\\",
                        "(",
                        "$9",
                        "-1",
                        "1e999999999",
                        "294247-01-10",
                        "week",
                        "99999999999999999999");
            case Primitive.BINARY -> new Bytes(pick(new byte[0], new byte[] {-128}, new byte[] {1, 2}));
            case DecimalType decimal ->
                new BigDecimal(RandomNumbers.withDigits(random, decimal.precision()), decimal.scale());
            default ->
                type.carrier() == Carrier.INT
                        ? pick(Integer.MIN_VALUE, -1, 0, 3, Integer.MAX_VALUE)
                        : pick(Long.MIN_VALUE, -1L, 0L, Long.MAX_VALUE);
        };
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /// Generated code calls the method by name, from another class loader.
    private static void assertCallable(ScalarFunction function) {
        List<Class<?>> passed = new ArrayList<>();
        for (ScalarFunction.Argument argument : function.arguments()) {
            switch (argument) {
                case ScalarFunction.Argument.Stacked _ -> passed.add(int.class);
                case ScalarFunction.Argument.NullFlag _ -> passed.add(boolean.class);
                case ScalarFunction.Argument.Context _ -> passed.add(FunctionContext.class);
                case ScalarFunction.Argument.Operand operand -> passed.addAll(parts(operand.carrier()));
                case ScalarFunction.Argument.Constant _ ->
                    passed.add(function.method().getParameterTypes()[passed.size()]);
            }
        }
        assertThat(passed)
                .containsExactly(function.method().getParameterTypes())
                .allMatch(type -> Modifier.isPublic(type.getModifiers()));
        assertThat(function.method().getReturnType())
                .isEqualTo(parts(function.resultCarrier()).getFirst());
        assertThat(Modifier.isPublic(function.method().getModifiers()
                        & function.method().getDeclaringClass().getModifiers()))
                .isTrue();
    }

    private static List<Class<?>> parts(Carrier carrier) {
        return switch (carrier) {
            case BOOLEAN -> List.of(boolean.class);
            case INT -> List.of(int.class);
            case LONG -> List.of(long.class);
            case FLOAT -> List.of(float.class);
            case DOUBLE -> List.of(double.class);
            case WIDE -> List.of(long.class, long.class);
            case BYTES -> List.of(long.class, int.class);
        };
    }
}
