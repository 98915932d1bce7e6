package dev.ingot.runtime.function.number;

import dev.ingot.runtime.decimal.PowersOfTen;
import dev.ingot.runtime.function.ArithmeticOp;
import dev.ingot.runtime.function.Binding;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import java.util.List;

/// Binds decimal arithmetic to the cheapest method that is right for all values of the operand types.
public final class DecimalOperators {
    private static final Class<?> METHODS = DecimalArithmetic.class;

    private DecimalOperators() {}

    public static ScalarFunction bind(ArithmeticOp op, DecimalType left, DecimalType right) {
        return switch (op) {
            case ADD, SUBTRACT -> sum(op, left, right);
            case MULTIPLY -> product(left, right);
            case DIVIDE -> divide(left, right, DecimalTypes.quotient(left, right));
            case INTEGRAL_DIVIDE ->
                binding(op, left, right, Primitive.BIGINT)
                        .canFail()
                        .wideOperands()
                        .to(METHODS, "integralDivide", right.scale() - left.scale());
            case REMAINDER -> remainder(op.symbol(), "remainder", left, right);
        };
    }

    public static ScalarFunction divide(DecimalType left, DecimalType right, DecimalType result) {
        return wide(binding(ArithmeticOp.DIVIDE, left, right, result))
                .canFail()
                .to(METHODS, "divide", result.scale() - left.scale() + right.scale(), result);
    }

    public static ScalarFunction positiveRemainder(DecimalType left, DecimalType right) {
        return remainder("pmod", "positiveRemainder", left, right);
    }

    private static ScalarFunction remainder(String name, String method, DecimalType left, DecimalType right) {
        DecimalType result = DecimalTypes.remainder(left, right);
        return wide(new Binding(name, List.of(left, right), result))
                .canFail()
                .to(METHODS, method, right.scale() - left.scale(), result);
    }

    private static ScalarFunction sum(ArithmeticOp op, DecimalType left, DecimalType right) {
        DecimalType result = DecimalTypes.sum(left, right);
        Binding binding = binding(op, left, right, result);
        int scale = Math.max(left.scale(), right.scale());
        int leftShift = scale - left.scale();
        int rightShift = scale - right.scale();
        int sign = op == ArithmeticOp.ADD ? 1 : -1;
        boolean canOverflow = Math.max(DecimalTypes.integerDigits(left), DecimalTypes.integerDigits(right))
                >= DecimalTypes.integerDigits(result);
        if (scale == result.scale() && leftShift + rightShift <= PowersOfTen.MAX_LONG_EXPONENT) {
            long leftFactor = PowersOfTen.low(leftShift);
            long rightFactor = sign * PowersOfTen.low(rightShift);
            if (result.carrier() == Carrier.LONG) {
                return binding.to(METHODS, "addNarrow", leftFactor, rightFactor);
            }
            if (!canOverflow) {
                return leftShift == rightShift
                        ? wide(binding).to(METHODS, sign > 0 ? "addAligned" : "subtractAligned")
                        : wide(binding).to(METHODS, "addWide", leftFactor, rightFactor);
            }
        }
        return wide(binding)
                .canFailIf(canOverflow)
                .to(METHODS, "add", sign, right.scale() - left.scale(), scale - result.scale(), result);
    }

    private static ScalarFunction product(DecimalType left, DecimalType right) {
        DecimalType result = DecimalTypes.product(left, right);
        Binding binding = binding(ArithmeticOp.MULTIPLY, left, right, result);
        if (result.carrier() == Carrier.LONG) {
            return binding.to(METHODS, "multiplyNarrow");
        }
        if (left.carrier() == Carrier.LONG && right.carrier() == Carrier.LONG) {
            return binding.to(METHODS, "multiplyWidening");
        }
        int dropped = left.scale() + right.scale() - result.scale();
        // Rounding can carry into one more digit.
        int digits = DecimalTypes.integerDigits(left) + DecimalTypes.integerDigits(right) + Integer.signum(dropped);
        boolean canOverflow = digits > DecimalTypes.integerDigits(result);
        return dropped == 0 && !canOverflow
                ? wide(binding).to(METHODS, "multiplyWide")
                : wide(binding).canFailIf(canOverflow).to(METHODS, "multiply", dropped, result);
    }

    private static Binding binding(ArithmeticOp op, DecimalType left, DecimalType right, DataType result) {
        return new Binding(op.symbol(), List.of(left, right), result);
    }

    private static Binding wide(Binding binding) {
        return binding.wideOperands().wideResult();
    }
}
