package dev.ingot.runtime.function;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.cast.CastBinder;
import dev.ingot.runtime.function.cast.NestedCast;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.time.ZoneId;

/// The casts of Spark's ANSI mode.
public final class Casts {
    private Casts() {}

    /// The cast, which has `CAN_FAIL` only if some value of `from` has no counterpart in `to`.
    ///
    /// @throws QueryException unless it [#isExplicit]
    public static ScalarFunction bind(DataType from, DataType to, ZoneId zone) {
        if (!isExplicit(from, to)) {
            throw new QueryException(SqlState.TYPE_MISMATCH, "cannot cast " + from.sql() + " to " + to.sql());
        }
        return from instanceof NestedType || to instanceof NestedType
                ? NestedCast.bind(from, to, zone, false)
                : CastBinder.bind(from, to, zone);
    }

    /// The cast that gives NULL where [#bind]'s fails.
    public static ScalarFunction bindTry(DataType from, DataType to, ZoneId zone) {
        ScalarFunction cast = bind(from, to, zone);
        if (to instanceof NestedType && cast.has(ScalarFunction.Trait.CAN_FAIL)) {
            cast = NestedCast.bind(from, to, zone, true);
        }
        return cast.has(ScalarFunction.Trait.CAN_FAIL) ? cast.orNull("try_cast") : cast;
    }

    /// Whether `CAST` allows the conversion.
    public static boolean isExplicit(DataType from, DataType to) {
        if (isImplicit(from, to) || to == Primitive.STRING || NestedType.correspond(from, to, Casts::isExplicit)) {
            return true;
        }
        if (from instanceof IntervalType source && to instanceof IntervalType target) {
            return source.isYearMonth() == target.isYearMonth();
        }
        return (from.isNumeric() && convertsWithNumber(to, from)) || (to.isNumeric() && convertsWithNumber(from, to));
    }

    /// Whether a function's operand is converted without being asked.
    public static boolean isImplicit(DataType from, DataType to) {
        return isAssignable(from, to)
                || (from == Primitive.STRING && to != Primitive.VOID && !(to instanceof NestedType));
    }

    /// Whether a value is converted without being asked when it is stored in a column.
    public static boolean isAssignable(DataType from, DataType to) {
        return from.equals(to)
                || from == Primitive.VOID
                || (from.isNumeric() && to.isNumeric())
                || (to == Primitive.STRING && !(from instanceof NestedType))
                || (from.isDateTime() && to.isDateTime())
                || NestedType.correspond(from, to, Casts::isAssignable);
    }

    private static boolean convertsWithNumber(DataType other, DataType number) {
        return other == Primitive.BOOLEAN
                || other == Primitive.TIMESTAMP
                || (other instanceof IntervalType && !number.isFloating());
    }
}
