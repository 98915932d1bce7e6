package dev.ingot.runtime.function;

import dev.ingot.runtime.function.number.DecimalOperators;
import dev.ingot.runtime.function.number.DecimalTypes;
import dev.ingot.runtime.function.number.PositiveRemainder;
import dev.ingot.runtime.function.time.TimeOperators;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import java.math.BigDecimal;

/// The arithmetic operators as the registry offers them: on operands of any types, and in their `try_` forms.
public final class NamedOperators {
    private NamedOperators() {}

    @SqlFunction(
            value = "+(ANY, ANY) -> number, date, timestamp or interval",
            doc = "Adds numbers or intervals, or moves a date or timestamp forward.")
    public static ScalarFunction add(CallSite call) {
        return bind(ArithmeticOp.ADD, call);
    }

    @SqlFunction(
            value = "-(ANY, ANY) -> number, date, timestamp or interval",
            doc = "Subtracts numbers, intervals or points in time, or moves a date or timestamp back.")
    public static ScalarFunction subtract(CallSite call) {
        return bind(ArithmeticOp.SUBTRACT, call);
    }

    @SqlFunction(
            value = "*(ANY, ANY) -> number or interval",
            doc = "Multiplies two numbers, or an interval by a number.")
    public static ScalarFunction multiply(CallSite call) {
        return bind(ArithmeticOp.MULTIPLY, call);
    }

    @SqlFunction(
            value = "/(ANY, ANY) -> DOUBLE, DECIMAL or interval",
            doc = "Divides. Decimals stay exact, and other numbers become DOUBLE.")
    public static ScalarFunction divide(CallSite call) {
        return bind(ArithmeticOp.DIVIDE, call);
    }

    @SqlFunction(value = "div(ANY, ANY) -> BIGINT", doc = "Divides and drops the fraction.")
    public static ScalarFunction integralDivide(CallSite call) {
        return bind(ArithmeticOp.INTEGRAL_DIVIDE, call);
    }

    @SqlFunction(value = "% mod(NUMERIC, NUMERIC) -> NUMERIC", doc = "The remainder, with the sign of the dividend.")
    public static ScalarFunction remainder(CallSite call) {
        return bind(ArithmeticOp.REMAINDER, call);
    }

    @SqlFunction(value = "try_add(ANY, ANY) -> as for +", doc = "The sum, or NULL on overflow.")
    public static ScalarFunction tryAdd(CallSite call) {
        return add(call).orNull(call.name());
    }

    @SqlFunction(value = "try_subtract(ANY, ANY) -> as for -", doc = "The difference, or NULL on overflow.")
    public static ScalarFunction trySubtract(CallSite call) {
        return subtract(call).orNull(call.name());
    }

    @SqlFunction(value = "try_multiply(ANY, ANY) -> as for *", doc = "The product, or NULL on overflow.")
    public static ScalarFunction tryMultiply(CallSite call) {
        return multiply(call).orNull(call.name());
    }

    @SqlFunction(
            value = "try_divide(ANY, ANY) -> as for /",
            doc = "The quotient, or NULL on overflow or division by zero.")
    public static ScalarFunction tryDivide(CallSite call) {
        return divide(call).orNull(call.name());
    }

    @SqlFunction(value = "try_mod(NUMERIC, NUMERIC) -> NUMERIC", doc = "The remainder, or NULL on division by zero.")
    public static ScalarFunction tryRemainder(CallSite call) {
        return remainder(call).orNull(call.name());
    }

    @SqlFunction(
            value = "pmod(NUMERIC, NUMERIC) -> NUMERIC",
            doc = "The remainder, made positive for a positive divisor.")
    public static ScalarFunction positiveRemainder(CallSite call) {
        CallSite typed = call.withTypes(numericType(call, 0), numericType(call, 1));
        if (typed.type(0) instanceof DecimalType left && typed.type(1) instanceof DecimalType right) {
            return DecimalOperators.positiveRemainder(left, right);
        }
        return typed.returning(typed.type(0))
                .canFail()
                .to(PositiveRemainder.class, "of" + Binding.suffix(typed.type(0)));
    }

    private static ScalarFunction bind(ArithmeticOp op, CallSite call) {
        if (TimeOperators.isTemporal(call.type(0)) || TimeOperators.isTemporal(call.type(1))) {
            return TimeOperators.bind(op, call);
        }
        if (op == ArithmeticOp.INTEGRAL_DIVIDE && call.type(0) == Primitive.VOID && call.type(1) == Primitive.VOID) {
            return Operators.arithmetic(op, Primitive.BIGINT, Primitive.BIGINT);
        }
        if (op == ArithmeticOp.DIVIDE
                && call.type(0) == Primitive.VOID
                && call.type(1).isNumeric()) {
            return Operators.arithmetic(op, Primitive.DOUBLE, Primitive.DOUBLE);
        }
        return Operators.arithmetic(op, numericType(call, 0), numericType(call, 1));
    }

    /// The type at which an operand meets the other one.
    private static DataType numericType(CallSite call, int index) {
        CallOperand operand = call.operands().get(index);
        DataType own = operand.type();
        DataType other = call.operands().get(1 - index).type();
        if (!Casts.isImplicit(own, Primitive.DOUBLE)
                || !Casts.isImplicit(other, Primitive.DOUBLE)
                || (own == Primitive.STRING && !other.isNumeric())) {
            throw call.mismatch();
        }
        if (own == Primitive.STRING || other == Primitive.STRING) {
            return own.isIntegral() || other.isIntegral() ? Primitive.BIGINT : Primitive.DOUBLE;
        }
        if (own == Primitive.VOID || other == Primitive.VOID) {
            return own.isNumeric() ? own : other.isNumeric() ? other : Primitive.DOUBLE;
        }
        if (own.isFloating() || other.isFloating()) {
            return own.equals(other) ? own : Primitive.DOUBLE;
        }
        if (own.isIntegral() && other.isIntegral()) {
            return CastCost.narrows(own, other) ? own : other;
        }
        // An integer constant beside a decimal counts only the digits that it has.
        return own.isIntegral() && own != Primitive.TINYINT && operand.value() instanceof Number value
                ? new DecimalType(BigDecimal.valueOf(value.longValue()).precision(), 0)
                : DecimalTypes.of(own);
    }
}
