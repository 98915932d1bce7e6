package dev.ingot.codegen.expression;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.code.Operator;
import dev.ingot.codegen.value.Form;
import dev.ingot.codegen.value.Shape;
import dev.ingot.planner.expr.Arithmetic;
import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Invocation;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.function.ArithmeticOp;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Range;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Exact arithmetic and casts as plain operations on longs, where the operands' ranges prove that nothing overflows
/// or is rounded. This is what makes decimals as cheap as integers.
final class InlineMath {
    /// A result's shape, and how to compute it from the operands.
    record Formula(Shape shape, Function<List<Code>, Code> compute) {}

    private InlineMath() {}

    static Optional<Formula> plan(Invocation invocation, List<Shape> operands) {
        DataType type = invocation.function().resultType();
        if (invocation instanceof Call
                || !isExact(type)
                || !operands.stream().allMatch(operand -> operand.form() == Form.INTEGER && isExact(operand.type()))) {
            return Optional.empty();
        }
        Term term = invocation instanceof Arithmetic arithmetic
                ? arithmetic(arithmetic, operands)
                : Term.operand(operands, 0).rescale(scale(type));
        if (term == null || term.scale() != scale(type) || !fits(term.range(), type)) {
            return Optional.empty();
        }
        return Optional.of(new Formula(
                Shape.integer(type, term.range()).orNull(Lists.any(operands, Shape::nullable)), term.compute()));
    }

    private static @Nullable Term arithmetic(Arithmetic arithmetic, List<Shape> operands) {
        Term left = Term.operand(operands, 0);
        Term right = Term.operand(operands, 1);
        if (arithmetic.op() == ArithmeticOp.MULTIPLY) {
            return left.times(right);
        }
        int scale = Math.max(left.scale(), right.scale());
        Term alignedLeft = left.rescale(scale);
        Term alignedRight = right.rescale(scale);
        if (alignedLeft == null || alignedRight == null) {
            return null;
        }
        return switch (arithmetic.op()) {
            case ADD -> alignedLeft.plus(alignedRight);
            case SUBTRACT -> alignedLeft.minus(alignedRight);
            case REMAINDER, INTEGRAL_DIVIDE ->
                arithmetic.right() instanceof Literal divisor
                                && divisor.value() != null
                                && alignedRight.range().min() > 0
                        ? alignedLeft.divide(
                                arithmetic.op(), alignedRight.range().min())
                        : null;
            case MULTIPLY, DIVIDE -> null;
        };
    }

    private static boolean fits(Range range, DataType type) {
        return Shape.rangeOf(type).contains(range);
    }

    private static boolean isExact(DataType type) {
        return type.isIntegral() || type instanceof DecimalType;
    }

    private static int scale(DataType type) {
        return type instanceof DecimalType decimal ? decimal.scale() : 0;
    }

    /// An unscaled value that is known to fit in a `long`. An operation that might not gives `null`.
    private record Term(Range range, int scale, Function<List<Code>, Code> compute) {
        static Term operand(List<Shape> operands, int index) {
            Shape shape = operands.get(index);
            return new Term(shape.range(), InlineMath.scale(shape.type()), values -> values.get(index));
        }

        @Nullable
        Term rescale(int target) {
            if (target < scale || target - scale > DecimalType.MAX_NARROW_PRECISION) {
                return null;
            }
            long factor = Math.powExact(10L, target - scale);
            return times(new Term(new Range(factor, factor), target - scale, _ -> Code.ofLong(factor)));
        }

        @Nullable
        Term plus(Term other) {
            return combine(other, scale, BigInteger::add, Code::plus);
        }

        @Nullable
        Term minus(Term other) {
            return combine(other, scale, BigInteger::subtract, Code::minus);
        }

        @Nullable
        Term times(Term other) {
            return combine(other, scale + other.scale, BigInteger::multiply, Code::times);
        }

        /// A divisor is written into the source, since the JIT then multiplies instead of dividing.
        Term divide(ArithmeticOp op, long divisor) {
            Code constant = Code.ofLong(divisor);
            if (op == ArithmeticOp.INTEGRAL_DIVIDE) {
                return new Term(
                        new Range(range.min() / divisor, range.max() / divisor),
                        0,
                        values -> Operator.DIVIDE.apply(compute.apply(values), constant));
            }
            Range remainders =
                    new Range(Math.clamp(range.min(), 1 - divisor, 0), Math.clamp(range.max(), 0, divisor - 1));
            return new Term(remainders, scale, values -> Operator.REMAINDER.apply(compute.apply(values), constant));
        }

        /// These operations take their extremes at the corners of the operands' ranges.
        private @Nullable Term combine(
                Term other, int resultScale, BinaryOperator<BigInteger> exact, BinaryOperator<Code> code) {
            long min = Long.MAX_VALUE;
            long max = Long.MIN_VALUE;
            for (long left : new long[] {range.min(), range.max()}) {
                for (long right : new long[] {other.range.min(), other.range.max()}) {
                    BigInteger corner = exact.apply(BigInteger.valueOf(left), BigInteger.valueOf(right));
                    if (corner.bitLength() >= Long.SIZE) {
                        return null;
                    }
                    min = Math.min(min, corner.longValue());
                    max = Math.max(max, corner.longValue());
                }
            }
            return new Term(
                    new Range(min, max),
                    resultScale,
                    values -> code.apply(compute.apply(values), other.compute.apply(values)));
        }
    }
}
