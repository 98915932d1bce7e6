package dev.ingot.runtime.function.time;

import dev.ingot.runtime.function.ArithmeticOp;
import dev.ingot.runtime.function.Binding;
import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.Casts;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.number.DecimalTypes;
import dev.ingot.runtime.function.number.IntegerArithmetic;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.IntervalType.Unit;
import dev.ingot.runtime.type.Primitive;
import java.util.Collections;
import java.util.List;

/// Binds arithmetic in which an operand is a date, a timestamp or an interval.
public final class TimeOperators {
    private static final IntervalType DAYS = new IntervalType(Unit.DAY, Unit.DAY);

    private TimeOperators() {}

    public static boolean isTemporal(DataType type) {
        return type instanceof IntervalType || type.isDateTime();
    }

    public static ScalarFunction bind(ArithmeticOp op, CallSite call) {
        return switch (op) {
            case ADD -> sum(call, 1);
            case SUBTRACT -> sum(call, -1);
            case MULTIPLY -> scale(call, call.type(0) instanceof IntervalType ? 0 : 1, false);
            case DIVIDE -> scale(call, 0, true);
            case INTEGRAL_DIVIDE -> {
                if (!sameKindOfInterval(call.type(0), call.type(1))) {
                    throw call.mismatch();
                }
                yield call.returning(Primitive.BIGINT).canFail().to(IntegerArithmetic.class, "divideLong");
            }
            case REMAINDER -> throw call.mismatch();
        };
    }

    private static ScalarFunction sum(CallSite call, int sign) {
        DataType left = call.type(0);
        DataType right = call.type(1);
        if (left == Primitive.VOID || right == Primitive.VOID) {
            DataType known = left == Primitive.VOID ? right : left;
            // A NULL stands for the same type, except where it is added to a point in time.
            DataType missing = sign > 0 && known.isDateTime() ? IntervalType.DAY_TIME : known;
            left = left == Primitive.VOID ? missing : left;
            right = right == Primitive.VOID ? missing : right;
        }
        if (left instanceof IntervalType a && right instanceof IntervalType b && sameKindOfInterval(a, b)) {
            IntervalType result = new IntervalType(
                    Collections.min(List.of(a.start(), b.start())), Collections.max(List.of(a.end(), b.end())));
            return call.withTypes(a, b)
                    .returning(result)
                    .canFail()
                    .to(Intervals.class, a.isYearMonth() ? "addMonths" : "addMicros", sign);
        }
        if (right instanceof IntervalType || right.isIntegral()) {
            return move(call, 0, left, right, sign);
        }
        return sign > 0 ? move(call, 1, right, left, sign) : difference(call, left, right);
    }

    /// Moves the point in time that is operand `index`.
    private static ScalarFunction move(CallSite call, int index, DataType point, DataType amount, int sign) {
        if (point == Primitive.DATE && amount.isIntegral() && amount != Primitive.BIGINT) {
            return ordered(call, index, point, Primitive.INT, point)
                    .to(Dates.class, sign > 0 ? "plusDays" : "minusDays");
        }
        if (point == Primitive.STRING && amount instanceof IntervalType interval && !interval.isYearMonth()) {
            return ordered(call, index, Primitive.TIMESTAMP, interval, point)
                    .to(Timestamps.class, "plusIntervalAsText", sign, call.localZone());
        }
        if (!point.isDateTime() || !(amount instanceof IntervalType interval)) {
            throw call.mismatch();
        }
        String method = interval.isYearMonth() ? "plusMonths" : "plusInterval";
        if (point == Primitive.DATE && (interval.isYearMonth() || interval.equals(DAYS))) {
            return ordered(call, index, point, interval, point).to(Dates.class, method, sign);
        }
        DataType timestamp = point == Primitive.DATE ? Primitive.TIMESTAMP : point;
        return ordered(call, index, timestamp, interval, timestamp)
                .to(Timestamps.class, method, sign, call.withTypes(timestamp).localZone());
    }

    private static ScalarFunction difference(CallSite call, DataType left, DataType right) {
        List<DataType> both = List.of(left, right);
        if (!both.stream().allMatch(type -> type.isDateTime() || type == Primitive.STRING)) {
            throw call.mismatch();
        }
        if (!both.contains(Primitive.TIMESTAMP) && !both.contains(Primitive.TIMESTAMP_NTZ)) {
            return call.withTypes(Primitive.DATE, Primitive.DATE)
                    .returning(DAYS)
                    .canFail()
                    .to(Dates.class, "difference");
        }
        DataType common = both.contains(Primitive.TIMESTAMP_NTZ) && !both.contains(Primitive.TIMESTAMP)
                ? Primitive.TIMESTAMP_NTZ
                : Primitive.TIMESTAMP;
        CallSite typed = call.withTypes(common, common);
        return typed.returning(IntervalType.DAY_TIME).canFail().to(Timestamps.class, "difference", typed.localZone());
    }

    /// Multiplies or divides the interval that is operand `index`.
    private static ScalarFunction scale(CallSite call, int index, boolean divide) {
        DataType number = call.type(1 - index);
        if (!(call.type(index) instanceof IntervalType interval) || !Casts.isImplicit(number, Primitive.DOUBLE)) {
            throw call.mismatch();
        }
        IntervalType result = interval.isYearMonth() ? IntervalType.YEAR_MONTH : IntervalType.DAY_TIME;
        String method = interval.isYearMonth() ? "scaleMonthsBy" : "scaleMicrosBy";
        if (number.isIntegral() || number instanceof DecimalType) {
            DecimalType factor = DecimalTypes.of(number);
            return ordered(call, index, interval, factor, result)
                    .wideOperands()
                    .to(Intervals.class, method + "Decimal", factor.scale(), divide);
        }
        return ordered(call, index, interval, Primitive.DOUBLE, result).to(Intervals.class, method + "Double", divide);
    }

    /// For a method that takes operand `index` first, whichever side it is written on.
    private static Binding ordered(CallSite call, int index, DataType first, DataType second, DataType result) {
        CallSite typed = index == 0 ? call.withTypes(first, second) : call.withTypes(second, first);
        return typed.returning(result).passing(index, 1 - index).canFail();
    }

    private static boolean sameKindOfInterval(DataType left, DataType right) {
        return left instanceof IntervalType a && right instanceof IntervalType b && a.isYearMonth() == b.isYearMonth();
    }
}
