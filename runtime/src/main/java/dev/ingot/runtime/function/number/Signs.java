package dev.ingot.runtime.function.number;

import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.function.Binding;
import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.Casts;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.time.Intervals;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.Primitive;

/// Negation and absolute values. They fail only for the smallest value of an integer or interval type.
public final class Signs {
    private Signs() {}

    @SqlFunction(value = "negative(NUMERIC) -> NUMERIC", doc = "The value with the opposite sign.")
    @SqlFunction("negative(INTERVAL) -> INTERVAL")
    public static ScalarFunction bindNegative(CallSite call) {
        return bind(call, "negate");
    }

    @SqlFunction(value = "abs(NUMERIC) -> NUMERIC", doc = "The value without its sign.")
    @SqlFunction("abs(INTERVAL) -> INTERVAL")
    public static ScalarFunction bindAbs(CallSite call) {
        return bind(call, "abs");
    }

    @SqlFunction(value = "positive(NUMERIC) -> NUMERIC", doc = "The value itself.")
    @SqlFunction("positive(INTERVAL) -> INTERVAL")
    public static ScalarFunction bindPositive(CallSite call) {
        return Casts.bind(call.type(0), call.type(0), call.zone()).named(call.name());
    }

    private static ScalarFunction bind(CallSite call, String verb) {
        DataType type = call.type(0);
        Binding binding = call.returning(type).canFailIf(type.isIntegral() || type instanceof IntervalType);
        return switch (type) {
            case IntervalType interval ->
                binding.to(Intervals.class, verb + (interval.isYearMonth() ? "Months" : "Micros"));
            case DecimalType _ when type.carrier() == Carrier.LONG -> binding.to(Signs.class, verb + "Narrow");
            case Primitive _
            when type.carrier() == Carrier.INT ->
                binding.to(Signs.class, verb + "Int", IntegerArithmetic.unusedBits(type));
            default -> binding.to(Signs.class, verb + Binding.suffix(type));
        };
    }

    public static int negateInt(int value, int unusedBits) {
        return IntegerArithmetic.subtractInt(0, value, unusedBits);
    }

    public static long negateLong(long value) {
        return IntegerArithmetic.subtractLong(0, value);
    }

    public static float negateFloat(float value) {
        return -value;
    }

    public static double negateDouble(double value) {
        return -value;
    }

    public static long negateNarrow(long value) {
        return -value;
    }

    public static long negateWide(FunctionContext context, long low, long high) {
        context.high = Int128.negateHigh(low, high);
        return -low;
    }

    public static int absInt(int value, int unusedBits) {
        return IntegerArithmetic.narrow(Math.abs((long) value), unusedBits);
    }

    public static long absLong(long value) {
        if (value == Long.MIN_VALUE) {
            throw Errors.overflow("abs", value, Primitive.BIGINT);
        }
        return Math.abs(value);
    }

    public static float absFloat(float value) {
        return Math.abs(value);
    }

    public static double absDouble(double value) {
        return Math.abs(value);
    }

    public static long absNarrow(long value) {
        return Math.abs(value);
    }

    public static long absWide(FunctionContext context, long low, long high) {
        context.high = Int128.absHigh(low, high);
        return Int128.absLow(low, high);
    }
}
