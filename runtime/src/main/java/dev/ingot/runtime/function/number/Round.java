package dev.ingot.runtime.function.number;

import dev.ingot.runtime.decimal.Doubles;
import dev.ingot.runtime.decimal.Int256;
import dev.ingot.runtime.decimal.PowersOfTen;
import dev.ingot.runtime.decimal.Rounding;
import dev.ingot.runtime.function.Binding;
import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.Casts;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.cast.FloatingCasts;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import java.math.BigDecimal;
import java.math.RoundingMode;

/// `round`, `bround`, `ceil` and `floor`. The scale must be a constant, and a negative one rounds to tens, hundreds
/// and so on. A floating-point number is rounded from its shortest decimal form.
public final class Round {
    /// No double has a digit this far from the point.
    private static final int FURTHEST_SCALE = 400;

    private Round() {}

    @SqlFunction(
            value = "round(NUMERIC) -> NUMERIC",
            doc = "Rounds to a number of decimal places, with halves away from zero.")
    @SqlFunction("round(NUMERIC, INT) -> NUMERIC")
    public static ScalarFunction bindRound(CallSite call) {
        return bind(call, RoundingMode.HALF_UP);
    }

    @SqlFunction(
            value = "bround(NUMERIC) -> NUMERIC",
            doc = "Rounds to a number of decimal places, with halves to even.")
    @SqlFunction("bround(NUMERIC, INT) -> NUMERIC")
    public static ScalarFunction bindBankersRound(CallSite call) {
        return bind(call, RoundingMode.HALF_EVEN);
    }

    @SqlFunction(
            value = "ceil ceiling(NUMERIC) -> BIGINT or DECIMAL",
            doc = "Rounds up, to a whole number or to decimal places.")
    @SqlFunction("ceil ceiling(NUMERIC, INT) -> DECIMAL")
    public static ScalarFunction bindCeil(CallSite call) {
        return bindDirected(call, RoundingMode.CEILING, "ceil");
    }

    @SqlFunction(
            value = "floor(NUMERIC) -> BIGINT or DECIMAL",
            doc = "Rounds down, to a whole number or to decimal places.")
    @SqlFunction("floor(NUMERIC, INT) -> DECIMAL")
    public static ScalarFunction bindFloor(CallSite call) {
        return bindDirected(call, RoundingMode.FLOOR, "floor");
    }

    private static ScalarFunction bindDirected(CallSite call, RoundingMode mode, String ofDouble) {
        DataType type = call.type(0);
        if (call.types().size() == 2) {
            return bind(call.withTypes(DecimalTypes.of(type), Primitive.INT), mode);
        }
        if (type.isFloating()) {
            return call.withTypes(Primitive.DOUBLE)
                    .returning(Primitive.BIGINT)
                    .canFail()
                    .to(Round.class, ofDouble);
        }
        if (type instanceof DecimalType decimal && decimal.scale() > 0) {
            return bind(call, mode);
        }
        DataType whole = type.isIntegral() ? Primitive.BIGINT : type;
        return Casts.bind(type, whole, call.zone()).named(call.name());
    }

    private static ScalarFunction bind(CallSite call, RoundingMode mode) {
        int given = call.types().size() == 1
                ? 0
                : (Integer) call.requiredConstant(1).orElse(0);
        int scale = Math.clamp(given, -FURTHEST_SCALE, FURTHEST_SCALE);
        DataType type = call.type(0);
        if (type instanceof DecimalType decimal) {
            return bindDecimal(call, decimal, scale, mode);
        }
        Binding binding = call.returning(type).passing(0).canFailIf(type.isIntegral() && scale < 0);
        return type.carrier() == Carrier.INT
                ? binding.to(Round.class, "roundInt", scale, mode, IntegerArithmetic.unusedBits(type))
                : binding.to(Round.class, "round" + Binding.suffix(type), scale, mode);
    }

    private static ScalarFunction bindDecimal(CallSite call, DecimalType type, int scale, RoundingMode mode) {
        int kept = Math.clamp(scale, 0, type.scale());
        int digits = Math.max(DecimalTypes.integerDigits(type), -scale) + 1 + kept;
        DecimalType result = new DecimalType(Math.min(digits, DecimalType.MAX_PRECISION), kept);
        int dropped = type.scale() - scale;
        if (type.carrier() != Carrier.WIDE
                && result.carrier() != Carrier.WIDE
                && dropped > 0
                && dropped <= PowersOfTen.MAX_LONG_EXPONENT) {
            return call.returning(result)
                    .passing(0)
                    .to(Round.class, "roundNarrow", dropped, mode, PowersOfTen.low(kept - scale));
        }
        Binding binding = call.returning(result).passing(0).wideOperands().wideResult();
        return scale >= 0
                ? binding.to(DecimalArithmetic.class, "rescale", kept - type.scale(), mode, result)
                : binding.canFailIf(digits > result.precision())
                        .to(Round.class, "roundToTens", type.scale(), -scale, mode, result);
    }

    /// For a decimal whose result has room for any value. The factor puts zeros in the place of whole digits.
    public static long roundNarrow(long unscaled, int dropped, RoundingMode mode, long factor) {
        return Rounding.dropDigits(unscaled, dropped, mode) * factor;
    }

    public static long roundToTens(
            FunctionContext context, long low, long high, int scale, int zeros, RoundingMode mode, DecimalType result) {
        Int256 rounded =
                context.register().set(low, high).shift(-scale - zeros, mode).shift(zeros, mode);
        return DecimalArithmetic.finish(context, rounded, result);
    }

    public static int roundInt(FunctionContext context, int value, int scale, RoundingMode mode, int unusedBits) {
        return IntegerArithmetic.narrow(roundLong(context, value, scale, mode), unusedBits);
    }

    public static long roundLong(FunctionContext context, long value, int scale, RoundingMode mode) {
        if (scale >= 0) {
            return value;
        }
        if (-scale <= PowersOfTen.MAX_LONG_EXPONENT && value > Long.MIN_VALUE / 2 && value < Long.MAX_VALUE / 2) {
            return roundNarrow(value, -scale, mode, PowersOfTen.low(-scale));
        }
        Int256 rounded =
                context.register().set(value, value >> 63).shift(scale, mode).shift(-scale, mode);
        if (!rounded.fitsLong()) {
            throw Errors.overflow("round", value, Primitive.BIGINT);
        }
        return rounded.low();
    }

    public static float roundFloat(float value, int scale, RoundingMode mode) {
        return Float.isFinite(value)
                ? BigDecimal.valueOf(value).setScale(scale, mode).floatValue()
                : value;
    }

    public static double roundDouble(double value, int scale, RoundingMode mode) {
        long unscaled = Doubles.roundQuickly(value, scale);
        if (unscaled != Doubles.UNDECIDED) {
            return Doubles.ofDecimal(unscaled, unscaled >> 63, scale);
        }
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value).setScale(scale, mode).doubleValue()
                : value;
    }

    public static long ceil(double value) {
        return whole(Math.ceil(value));
    }

    public static long floor(double value) {
        return whole(Math.floor(value));
    }

    private static long whole(double value) {
        return Double.isNaN(value) ? 0 : FloatingCasts.doubleToLong(value);
    }
}
