package dev.ingot.runtime.function.number;

import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction.Trait;
import dev.ingot.runtime.function.SqlFunction;

/// Functions of doubles. Each uses `Math` or `StrictMath` as Spark does, so that the last bit agrees.
public final class Mathematics {
    private static final int LARGEST_FACTORIAL = 20;

    /// From here on, adding one to a square changes nothing.
    private static final double HUGE = 0x1p28;

    private static final double LN_2 = StrictMath.log(2);
    private static final double EXACT_INTEGERS = 0x1p52;

    private Mathematics() {}

    @SqlFunction(value = "pi() -> DOUBLE", doc = "The ratio of a circle to its diameter.")
    public static double pi() {
        return Math.PI;
    }

    @SqlFunction(value = "e() -> DOUBLE", doc = "The base of natural logarithms.")
    public static double e() {
        return Math.E;
    }

    @SqlFunction(value = "isnan(DOUBLE?) -> BOOLEAN", doc = "Whether the value is NaN; false for NULL.")
    public static boolean isNaN(boolean isNull, double value) {
        return !isNull && Double.isNaN(value);
    }

    @SqlFunction(value = "signum sign(DOUBLE) -> DOUBLE", doc = "-1, 0 or 1, by the sign.")
    public static double signum(double value) {
        return Math.signum(value);
    }

    @SqlFunction(value = "rint(DOUBLE) -> DOUBLE", doc = "The nearest whole number, with halves to even.")
    public static double rint(double value) {
        return Math.rint(value);
    }

    @SqlFunction(value = "sqrt(DOUBLE) -> DOUBLE", doc = "The square root.")
    public static double sqrt(double value) {
        return Math.sqrt(value);
    }

    @SqlFunction(value = "cbrt(DOUBLE) -> DOUBLE", doc = "The cube root.")
    public static double cbrt(double value) {
        return Math.cbrt(value);
    }

    @SqlFunction(value = "exp(DOUBLE) -> DOUBLE", doc = "e raised to the value.")
    public static double exp(double value) {
        return StrictMath.exp(value);
    }

    @SqlFunction(value = "expm1(DOUBLE) -> DOUBLE", doc = "e raised to the value, less one.")
    public static double expm1(double value) {
        return StrictMath.expm1(value);
    }

    @SqlFunction(value = "sin(DOUBLE) -> DOUBLE", doc = "The sine of an angle in radians.")
    public static double sin(double value) {
        return Math.sin(value);
    }

    @SqlFunction(value = "cos(DOUBLE) -> DOUBLE", doc = "The cosine of an angle in radians.")
    public static double cos(double value) {
        return Math.cos(value);
    }

    @SqlFunction(value = "tan(DOUBLE) -> DOUBLE", doc = "The tangent of an angle in radians.")
    public static double tan(double value) {
        return Math.tan(value);
    }

    @SqlFunction(value = "asin(DOUBLE) -> DOUBLE", doc = "The inverse sine.")
    public static double asin(double value) {
        return Math.asin(value);
    }

    @SqlFunction(value = "acos(DOUBLE) -> DOUBLE", doc = "The inverse cosine.")
    public static double acos(double value) {
        return Math.acos(value);
    }

    @SqlFunction(value = "atan(DOUBLE) -> DOUBLE", doc = "The inverse tangent.")
    public static double atan(double value) {
        return Math.atan(value);
    }

    @SqlFunction(value = "sinh(DOUBLE) -> DOUBLE", doc = "The hyperbolic sine.")
    public static double sinh(double value) {
        return Math.sinh(value);
    }

    @SqlFunction(value = "cosh(DOUBLE) -> DOUBLE", doc = "The hyperbolic cosine.")
    public static double cosh(double value) {
        return Math.cosh(value);
    }

    @SqlFunction(value = "tanh(DOUBLE) -> DOUBLE", doc = "The hyperbolic tangent.")
    public static double tanh(double value) {
        return Math.tanh(value);
    }

    @SqlFunction(value = "degrees(DOUBLE) -> DOUBLE", doc = "Radians as degrees.")
    public static double degrees(double value) {
        return Math.toDegrees(value);
    }

    @SqlFunction(value = "radians(DOUBLE) -> DOUBLE", doc = "Degrees as radians.")
    public static double radians(double value) {
        return Math.toRadians(value);
    }

    @SqlFunction(
            value = "atan2(DOUBLE, DOUBLE) -> DOUBLE",
            doc = "The angle of the point at y, the first operand, and x.")
    public static double atan2(double y, double x) {
        // Adding zero turns a negative zero into a positive one.
        return Math.atan2(y + 0.0, x + 0.0);
    }

    @SqlFunction(value = "hypot(DOUBLE, DOUBLE) -> DOUBLE", doc = "The distance of a point from the origin.")
    public static double hypot(double x, double y) {
        return Math.hypot(x, y);
    }

    @SqlFunction(value = "power pow(DOUBLE, DOUBLE) -> DOUBLE", doc = "The first operand raised to the second.")
    public static double power(double base, double exponent) {
        if (exponent > 2 && exponent == Math.rint(exponent) && base == Math.rint(base)) {
            // Both `Math` and `StrictMath` must give a power of integers exactly, if a double can hold it.
            double power = Math.pow(base, exponent);
            if (Math.abs(power) < EXACT_INTEGERS) {
                return power;
            }
        }
        return StrictMath.pow(base, exponent);
    }

    @SqlFunction(
            value = "ln log(DOUBLE) -> DOUBLE",
            doc = "The natural logarithm, or NULL unless the value is positive.",
            traits = Trait.RETURNS_NULL)
    public static double ln(FunctionContext context, double value) {
        context.isNull = value <= 0;
        return StrictMath.log(value);
    }

    @SqlFunction(value = "log10(DOUBLE) -> DOUBLE", doc = "The logarithm to base 10.", traits = Trait.RETURNS_NULL)
    public static double log10(FunctionContext context, double value) {
        context.isNull = value <= 0;
        return StrictMath.log10(value);
    }

    @SqlFunction(
            value = "log1p(DOUBLE) -> DOUBLE",
            doc = "The natural logarithm of one more than the value.",
            traits = Trait.RETURNS_NULL)
    public static double log1p(FunctionContext context, double value) {
        context.isNull = value <= -1;
        return StrictMath.log1p(value);
    }

    @SqlFunction(value = "log2(DOUBLE) -> DOUBLE", doc = "The logarithm to base 2.", traits = Trait.RETURNS_NULL)
    public static double log2(FunctionContext context, double value) {
        return ln(context, value) / LN_2;
    }

    @SqlFunction(
            value = "log(DOUBLE, DOUBLE) -> DOUBLE",
            doc = "The logarithm to the base that comes first, or to e.",
            traits = Trait.RETURNS_NULL)
    public static double log(FunctionContext context, double base, double value) {
        context.isNull = base <= 0 || value <= 0;
        return StrictMath.log(value) / StrictMath.log(base);
    }

    @SqlFunction(value = "cot(DOUBLE) -> DOUBLE", doc = "The cotangent.")
    public static double cot(double value) {
        return 1 / Math.tan(value);
    }

    @SqlFunction(value = "sec(DOUBLE) -> DOUBLE", doc = "The secant.")
    public static double sec(double value) {
        return 1 / Math.cos(value);
    }

    @SqlFunction(value = "csc(DOUBLE) -> DOUBLE", doc = "The cosecant.")
    public static double csc(double value) {
        return 1 / Math.sin(value);
    }

    @SqlFunction(value = "asinh(DOUBLE) -> DOUBLE", doc = "The inverse hyperbolic sine.")
    public static double asinh(double value) {
        double size = Math.abs(value);
        double square = size * size;
        double result = size > HUGE
                ? StrictMath.log(size) + LN_2
                : size > 2
                        ? StrictMath.log(2 * size + 1 / (Math.sqrt(square + 1) + size))
                        : StrictMath.log1p(size + square / (1 + Math.sqrt(1 + square)));
        return size < 1 / HUGE ? value : Math.copySign(result, value);
    }

    @SqlFunction(value = "acosh(DOUBLE) -> DOUBLE", doc = "The inverse hyperbolic cosine.")
    public static double acosh(double value) {
        if (value > 2) {
            return value >= HUGE
                    ? StrictMath.log(value) + LN_2
                    : StrictMath.log(2 * value - 1 / (value + Math.sqrt(value * value - 1)));
        }
        double excess = value - 1;
        return excess < 0 ? Double.NaN : StrictMath.log1p(excess + Math.sqrt(2 * excess + excess * excess));
    }

    @SqlFunction(value = "atanh(DOUBLE) -> DOUBLE", doc = "The inverse hyperbolic tangent.")
    public static double atanh(double value) {
        return 0.5 * (StrictMath.log1p(value) - StrictMath.log1p(-value));
    }

    @SqlFunction("signum sign(INTERVAL) -> DOUBLE")
    public static double intervalSign(long interval) {
        return Long.signum(interval);
    }

    @SqlFunction(
            value = "factorial(INT) -> BIGINT",
            traits = Trait.RETURNS_NULL,
            doc = "The product of the numbers up to one from 0 to 20; otherwise NULL.")
    public static long factorial(FunctionContext context, int number) {
        context.isNull = number < 0 || number > LARGEST_FACTORIAL;
        long product = 1;
        for (int factor = 2; factor <= Math.min(number, LARGEST_FACTORIAL); factor++) {
            product *= factor;
        }
        return product;
    }
}
