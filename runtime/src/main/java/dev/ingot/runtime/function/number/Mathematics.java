package dev.ingot.runtime.function.number;

import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction.Trait;
import dev.ingot.runtime.function.SqlFunction;

/// Functions of doubles. Each uses `Math` or `StrictMath` as Spark does, so that the last bit agrees.
public final class Mathematics {
    private Mathematics() {}

    @SqlFunction("pi() -> DOUBLE")
    public static double pi() {
        return Math.PI;
    }

    @SqlFunction("e() -> DOUBLE")
    public static double e() {
        return Math.E;
    }

    @SqlFunction("isnan(DOUBLE) -> BOOLEAN")
    public static boolean isNaN(double value) {
        return Double.isNaN(value);
    }

    @SqlFunction("signum sign(DOUBLE) -> DOUBLE")
    public static double signum(double value) {
        return Math.signum(value);
    }

    @SqlFunction("rint(DOUBLE) -> DOUBLE")
    public static double rint(double value) {
        return Math.rint(value);
    }

    @SqlFunction("sqrt(DOUBLE) -> DOUBLE")
    public static double sqrt(double value) {
        return Math.sqrt(value);
    }

    @SqlFunction("cbrt(DOUBLE) -> DOUBLE")
    public static double cbrt(double value) {
        return Math.cbrt(value);
    }

    @SqlFunction("exp(DOUBLE) -> DOUBLE")
    public static double exp(double value) {
        return StrictMath.exp(value);
    }

    @SqlFunction("expm1(DOUBLE) -> DOUBLE")
    public static double expm1(double value) {
        return StrictMath.expm1(value);
    }

    @SqlFunction("sin(DOUBLE) -> DOUBLE")
    public static double sin(double value) {
        return Math.sin(value);
    }

    @SqlFunction("cos(DOUBLE) -> DOUBLE")
    public static double cos(double value) {
        return Math.cos(value);
    }

    @SqlFunction("tan(DOUBLE) -> DOUBLE")
    public static double tan(double value) {
        return Math.tan(value);
    }

    @SqlFunction("asin(DOUBLE) -> DOUBLE")
    public static double asin(double value) {
        return Math.asin(value);
    }

    @SqlFunction("acos(DOUBLE) -> DOUBLE")
    public static double acos(double value) {
        return Math.acos(value);
    }

    @SqlFunction("atan(DOUBLE) -> DOUBLE")
    public static double atan(double value) {
        return Math.atan(value);
    }

    @SqlFunction("sinh(DOUBLE) -> DOUBLE")
    public static double sinh(double value) {
        return Math.sinh(value);
    }

    @SqlFunction("cosh(DOUBLE) -> DOUBLE")
    public static double cosh(double value) {
        return Math.cosh(value);
    }

    @SqlFunction("tanh(DOUBLE) -> DOUBLE")
    public static double tanh(double value) {
        return Math.tanh(value);
    }

    @SqlFunction("degrees(DOUBLE) -> DOUBLE")
    public static double degrees(double value) {
        return Math.toDegrees(value);
    }

    @SqlFunction("radians(DOUBLE) -> DOUBLE")
    public static double radians(double value) {
        return Math.toRadians(value);
    }

    @SqlFunction("atan2(DOUBLE, DOUBLE) -> DOUBLE")
    public static double atan2(double y, double x) {
        // Adding zero turns a negative zero into a positive one.
        return Math.atan2(y + 0.0, x + 0.0);
    }

    @SqlFunction("hypot(DOUBLE, DOUBLE) -> DOUBLE")
    public static double hypot(double x, double y) {
        return Math.hypot(x, y);
    }

    @SqlFunction("power pow(DOUBLE, DOUBLE) -> DOUBLE")
    public static double power(double base, double exponent) {
        return StrictMath.pow(base, exponent);
    }

    @SqlFunction(value = "ln log(DOUBLE) -> DOUBLE", traits = Trait.RETURNS_NULL)
    public static double ln(FunctionContext context, double value) {
        context.isNull = value <= 0;
        return StrictMath.log(value);
    }

    @SqlFunction(value = "log10(DOUBLE) -> DOUBLE", traits = Trait.RETURNS_NULL)
    public static double log10(FunctionContext context, double value) {
        context.isNull = value <= 0;
        return StrictMath.log10(value);
    }

    @SqlFunction(value = "log1p(DOUBLE) -> DOUBLE", traits = Trait.RETURNS_NULL)
    public static double log1p(FunctionContext context, double value) {
        context.isNull = value <= -1;
        return StrictMath.log1p(value);
    }

    @SqlFunction(value = "log2(DOUBLE) -> DOUBLE", traits = Trait.RETURNS_NULL)
    public static double log2(FunctionContext context, double value) {
        return log(context, 2, value);
    }

    @SqlFunction(value = "log(DOUBLE, DOUBLE) -> DOUBLE", traits = Trait.RETURNS_NULL)
    public static double log(FunctionContext context, double base, double value) {
        context.isNull = base <= 0 || value <= 0;
        return StrictMath.log(value) / StrictMath.log(base);
    }
}
