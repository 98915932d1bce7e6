package dev.ingot.runtime.function.logic;

import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.function.Binding;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.ScalarFunction.Trait;
import dev.ingot.runtime.nested.ValueOrder;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.vector.Strings;
import java.util.List;

/// `greatest` and `least` of two operands of one type, of which either may be NULL. The analyzer nests them.
public final class Extremes {
    private Extremes() {}

    public static ScalarFunction bind(boolean greatest, DataType type) {
        Binding binding = new Binding(greatest ? "greatest" : "least", List.of(type, type), type)
                .seeingNull(0, 1)
                .with(Trait.RETURNS_NULL);
        int sign = greatest ? 1 : -1;
        return type instanceof NestedType
                ? binding.to(Extremes.class, "ofNested", sign, new ValueOrder(type))
                : binding.to(Extremes.class, "of" + Binding.suffix(type), sign);
    }

    @SuppressWarnings("ShortCircuitBoolean") // a branch on a boolean column is unpredictable
    public static boolean ofBoolean(
            FunctionContext context, boolean aNull, boolean a, boolean bNull, boolean b, int sign) {
        context.isNull = aNull & bNull;
        return sign > 0 ? (a & !aNull) | (b & !bNull) : (a | aNull) & (b | bNull);
    }

    public static int ofInt(FunctionContext context, boolean aNull, int a, boolean bNull, int b, int sign) {
        return (int) ofLong(context, aNull, a, bNull, b, sign);
    }

    public static long ofLong(FunctionContext context, boolean aNull, long a, boolean bNull, long b, int sign) {
        context.isNull = aNull && bNull;
        return aNull ? b : bNull ? a : sign > 0 ? Math.max(a, b) : Math.min(a, b);
    }

    public static float ofFloat(FunctionContext context, boolean aNull, float a, boolean bNull, float b, int sign) {
        return (float) ofDouble(context, aNull, a, bNull, b, sign);
    }

    public static double ofDouble(FunctionContext context, boolean aNull, double a, boolean bNull, double b, int sign) {
        // Adding zero makes the two zeros equal.
        return keepsFirst(context, aNull, bNull, Double.compare(a + 0.0, b + 0.0), sign) ? a : b;
    }

    public static long ofWide(
            FunctionContext context,
            boolean aNull,
            long aLow,
            long aHigh,
            boolean bNull,
            long bLow,
            long bHigh,
            int sign) {
        boolean first = keepsFirst(context, aNull, bNull, Int128.compare(aLow, aHigh, bLow, bHigh), sign);
        context.high = first ? aHigh : bHigh;
        return first ? aLow : bLow;
    }

    public static long ofBytes(
            FunctionContext context, boolean aNull, long a, int aLength, boolean bNull, long b, int bLength, int sign) {
        boolean first =
                keepsFirst(context, aNull, bNull, aNull || bNull ? 0 : Strings.compare(a, aLength, b, bLength), sign);
        context.length = first ? aLength : bLength;
        return first ? a : b;
    }

    public static long ofNested(
            FunctionContext context,
            boolean aNull,
            long a,
            int aLength,
            boolean bNull,
            long b,
            int bLength,
            int sign,
            ValueOrder order) {
        boolean first =
                keepsFirst(context, aNull, bNull, aNull || bNull ? 0 : order.compare(a, aLength, b, bLength), sign);
        context.length = first ? aLength : bLength;
        return first ? a : b;
    }

    private static boolean keepsFirst(FunctionContext context, boolean aNull, boolean bNull, int order, int sign) {
        context.isNull = aNull && bNull;
        return bNull || (!aNull && (sign > 0 ? order >= 0 : order <= 0));
    }
}
