package dev.ingot.runtime.function;

import dev.ingot.runtime.function.number.DecimalOperators;
import dev.ingot.runtime.function.number.FloatingArithmetic;
import dev.ingot.runtime.function.number.IntegerArithmetic;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import java.util.List;

/// Binds arithmetic on numbers, with Spark's result types.
public final class Operators {
    private Operators() {}

    /// The operands are of one integer or floating type, or are two decimals. The function's `operandTypes` say what to
    /// cast them to: `/` divides all but decimals as DOUBLE, and `div` divides integers as BIGINT.
    public static ScalarFunction arithmetic(ArithmeticOp op, DataType left, DataType right) {
        if (left instanceof DecimalType leftDecimal && right instanceof DecimalType rightDecimal) {
            return DecimalOperators.bind(op, leftDecimal, rightDecimal);
        }
        if (!left.isNumeric() || !left.equals(right) || (op == ArithmeticOp.INTEGRAL_DIVIDE && left.isFloating())) {
            throw Errors.mismatch(op.symbol(), List.of(left, right));
        }
        DataType type = switch (op) {
            case DIVIDE -> Primitive.DOUBLE;
            case INTEGRAL_DIVIDE -> Primitive.BIGINT;
            case ADD, SUBTRACT, MULTIPLY, REMAINDER -> left;
        };
        String verb = switch (op) {
            case ADD -> "add";
            case SUBTRACT -> "subtract";
            case MULTIPLY -> "multiply";
            case DIVIDE, INTEGRAL_DIVIDE -> "divide";
            case REMAINDER -> "remainder";
        };
        Binding binding = new Binding(op.symbol(), List.of(type, type), type)
                .canFailIf(type.isIntegral() || op == ArithmeticOp.DIVIDE || op == ArithmeticOp.REMAINDER);
        Class<?> owner = type.isIntegral() ? IntegerArithmetic.class : FloatingArithmetic.class;
        return type.carrier() == Carrier.INT && op != ArithmeticOp.REMAINDER
                ? binding.to(owner, verb + "Int", IntegerArithmetic.unusedBits(type))
                : binding.to(owner, verb + Binding.suffix(type));
    }

    /// A division that rounds to a result type of the caller's choice, as an average does.
    public static ScalarFunction decimalDivide(DecimalType left, DecimalType right, DecimalType result) {
        return DecimalOperators.divide(left, right, result);
    }
}
