package dev.ingot.runtime.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.decimal.RandomNumbers;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.ScalarFunction.Trait;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// Arithmetic, rounding and casts on random types and values, against BigDecimal.
class NumberPropertiesTest {
    private static final List<Primitive> INTEGERS =
            List.of(Primitive.TINYINT, Primitive.SMALLINT, Primitive.INT, Primitive.BIGINT);

    private final SplittableRandom random = new SplittableRandom(38);

    @ParameterizedTest
    @EnumSource(ArithmeticOp.class)
    void decimalArithmeticIsExact(ArithmeticOp op) {
        for (int i = 0; i < 10_000; i++) {
            DecimalType left = decimalType();
            DecimalType right = decimalType();
            checkArithmetic(op, Operators.arithmetic(op, left, right), value(left), value(right));
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "DIVIDE")
    void integerArithmeticIsChecked(ArithmeticOp op) {
        for (int i = 0; i < 3_000; i++) {
            Primitive type = integerType();
            checkArithmetic(op, Operators.arithmetic(op, type, type), value(type), value(type));
        }
    }

    @Test
    void dividesToAnyResultType() {
        for (int i = 0; i < 10_000; i++) {
            DecimalType left = decimalType();
            DecimalType right = decimalType();
            checkArithmetic(
                    ArithmeticOp.DIVIDE,
                    Operators.decimalDivide(left, right, decimalType()),
                    value(left),
                    value(right));
        }
    }

    @Test
    void castsBetweenExactTypes() {
        for (int i = 0; i < 20_000; i++) {
            DataType from = random.nextInt(3) == 0 ? integerType() : decimalType();
            DataType to = random.nextInt(3) == 0 ? integerType() : decimalType();
            BigDecimal value = value(from);
            check(cast(from, to), to.isIntegral() ? value.setScale(0, RoundingMode.DOWN) : value, value);
        }
    }

    @Test
    void decimalsPassThroughTextAndDoubles() {
        for (int i = 0; i < 10_000; i++) {
            DecimalType type = decimalType();
            BigDecimal value = value(type);
            assertThat(Constants.invoke(cast(type, Primitive.STRING), List.of(value)))
                    .isEqualTo(value.toPlainString());
            assertThat(Constants.invoke(cast(type, Primitive.DOUBLE), List.of(value)))
                    .isEqualTo(Double.parseDouble(value.toString()));
            assertThat(Constants.invoke(cast(type, Primitive.FLOAT), List.of(value)))
                    .isEqualTo(Float.parseFloat(value.toString()));
            assertThat(Constants.invoke(cast(Primitive.STRING, Primitive.DOUBLE), List.of(value.toPlainString())))
                    .isEqualTo(value.doubleValue());
            check(cast(Primitive.STRING, decimalType()), value, value.toPlainString());
            check(cast(Primitive.DOUBLE, decimalType()), BigDecimal.valueOf(value.doubleValue()), value.doubleValue());
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"HALF_UP", "HALF_EVEN"})
    void roundsAtAnyScale(RoundingMode mode) {
        for (int i = 0; i < 5_000; i++) {
            DataType type = random.nextInt(3) == 0 ? integerType() : decimalType();
            BigDecimal value = value(type);
            int scale = random.nextBoolean() ? random.nextInt(-45, 45) : value.scale() - 1;
            check(round(mode, type, scale), value.setScale(scale, mode), value, scale);
            assertThat(Constants.invoke(round(mode, Primitive.DOUBLE, scale), List.of(value.doubleValue(), scale)))
                    .isEqualTo(BigDecimal.valueOf(value.doubleValue())
                            .setScale(scale, mode)
                            .doubleValue());
        }
    }

    @Test
    void whatCannotOverflowCannotFail() {
        DecimalType price = new DecimalType(12, 2);
        assertThat(List.of(
                        Operators.arithmetic(ArithmeticOp.MULTIPLY, price, new DecimalType(13, 2)),
                        Operators.arithmetic(ArithmeticOp.SUBTRACT, new DecimalType(1, 0), price),
                        Operators.arithmetic(ArithmeticOp.ADD, Primitive.DOUBLE, Primitive.DOUBLE),
                        cast(Primitive.INT, Primitive.BIGINT),
                        cast(Primitive.BIGINT, new DecimalType(19, 0)),
                        cast(price, new DecimalType(38, 6)),
                        cast(price, Primitive.DOUBLE)))
                .noneMatch(function -> function.has(Trait.CAN_FAIL));
    }

    private static void checkArithmetic(ArithmeticOp op, ScalarFunction function, BigDecimal a, BigDecimal b) {
        BigDecimal exact = switch (op) {
            case ADD -> a.add(b);
            case SUBTRACT -> a.subtract(b);
            case MULTIPLY -> a.multiply(b);
            case DIVIDE -> b.signum() == 0 ? null : a.divide(b, 40, RoundingMode.DOWN);
            case INTEGRAL_DIVIDE -> b.signum() == 0 ? null : a.divide(b, 0, RoundingMode.DOWN);
            case REMAINDER -> b.signum() == 0 ? null : a.subtract(b.multiply(a.divide(b, 0, RoundingMode.DOWN)));
        };
        check(function, exact, a, b);
    }

    /// @param exact the result before it is rounded to its type, or null for a division by zero
    private static void check(ScalarFunction function, BigDecimal exact, Object... operands) {
        List<Object> values = new ArrayList<>();
        for (Object operand : operands) {
            values.add(
                    operand instanceof BigDecimal number
                            ? held(number, function.operandTypes().get(values.size()))
                            : operand);
        }
        Object outcome;
        try {
            outcome = Constants.invoke(function, values);
        } catch (QueryException failure) {
            outcome = function.has(Trait.CAN_FAIL) ? failure.state() : failure;
        }
        assertThat(outcome)
                .as("%s%s of %s", function.name(), function.operandTypes(), values)
                .isEqualTo(exact == null ? SqlState.DIVISION_BY_ZERO : held(exact, function.resultType()));
    }

    /// The constant of a type that is nearest to a number, or the error for one that is out of range.
    private static Object held(BigDecimal number, DataType type) {
        if (type instanceof DecimalType decimal) {
            BigDecimal rounded = number.setScale(decimal.scale(), RoundingMode.HALF_UP);
            return rounded.precision() <= decimal.precision() ? rounded : SqlState.OUT_OF_RANGE;
        }
        if (number.toBigIntegerExact().bitLength() >= bits(type)) {
            return SqlState.OUT_OF_RANGE;
        }
        return type == Primitive.BIGINT ? (Object) number.longValueExact() : (Object) number.intValueExact();
    }

    private static ScalarFunction cast(DataType from, DataType to) {
        return Casts.bind(from, to, ZoneOffset.UTC);
    }

    private static ScalarFunction round(RoundingMode mode, DataType type, int scale) {
        List<CallOperand> operands = List.of(CallOperand.variable(type), CallOperand.constant(Primitive.INT, scale));
        return FunctionRegistry.bind(mode == RoundingMode.HALF_UP ? "round" : "bround", operands, ZoneOffset.UTC);
    }

    private DecimalType decimalType() {
        int precision = random.nextInt(4) == 0 ? 38 : random.nextInt(1, random.nextBoolean() ? 20 : 39);
        return new DecimalType(precision, random.nextInt(precision + 1));
    }

    private Primitive integerType() {
        return INTEGERS.get(random.nextInt(INTEGERS.size()));
    }

    private BigDecimal value(DataType type) {
        if (type instanceof DecimalType decimal) {
            return new BigDecimal(RandomNumbers.withDigits(random, decimal.precision()), decimal.scale());
        }
        long word = random.nextInt(4) == 0 ? Long.MIN_VALUE - random.nextInt(2) : random.nextLong();
        return BigDecimal.valueOf(
                word >> (Long.SIZE - (random.nextBoolean() ? bits(type) : random.nextInt(1, bits(type)))));
    }

    private static int bits(DataType type) {
        return Byte.SIZE << INTEGERS.indexOf(type);
    }
}
