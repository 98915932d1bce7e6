package dev.ingot.runtime.function.number;

import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.ScalarFunction.Trait;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.type.Primitive;

/// `width_bucket`, for histograms.
public final class Buckets {
    private Buckets() {}

    @SqlFunction(
            value = "width_bucket(DOUBLE, DOUBLE, DOUBLE, BIGINT) -> BIGINT",
            traits = Trait.RETURNS_NULL,
            doc =
                    "Which of so many equal parts of a range the value is in, from 1; 0 before the range, and one more after it.")
    public static long ofDouble(FunctionContext context, double value, double start, double end, long count) {
        context.isNull = count <= 0
                || count == Long.MAX_VALUE
                || Double.isNaN(value)
                || start == end
                || !Double.isFinite(start)
                || !Double.isFinite(end);
        boolean ascends = start < end;
        if (ascends ? value < start : value > start) {
            return 0;
        }
        return (ascends ? value >= end : value <= end)
                ? count + 1
                : (long) ((double) count * (value - start) / (end - start)) + 1;
    }

    @SqlFunction("width_bucket(INTERVAL, INTERVAL, INTERVAL, BIGINT) -> BIGINT")
    public static ScalarFunction bindInterval(CallSite call) {
        if (call.type(0).carrier() != call.type(1).carrier()
                || call.type(0).carrier() != call.type(2).carrier()) {
            throw call.mismatch();
        }
        return call.returning(Primitive.BIGINT).with(Trait.RETURNS_NULL).to(Buckets.class, "ofInterval");
    }

    public static long ofInterval(FunctionContext context, long value, long start, long end, long count) {
        return ofDouble(context, (double) value, (double) start, (double) end, count);
    }
}
