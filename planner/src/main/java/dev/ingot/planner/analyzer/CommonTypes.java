package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.number.DecimalTypes;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/// Finds the type in which values of two types meet, by Spark's ANSI rules.
final class CommonTypes {
    private static final List<DataType> INTEGERS =
            List.of(Primitive.TINYINT, Primitive.SMALLINT, Primitive.INT, Primitive.BIGINT);
    private static final List<DataType> DATE_TIMES =
            List.of(Primitive.DATE, Primitive.TIMESTAMP_NTZ, Primitive.TIMESTAMP);

    private CommonTypes() {}

    /// The common type of all the values.
    ///
    /// @throws QueryException if there is none
    static DataType require(String operator, List<? extends Expr> values) {
        return fold(
                Lists.map(values, Expr::type),
                CommonTypes::of,
                (one, other) -> Errors.mismatch(operator, List.of(one, other)));
    }

    /// The type in which all meet, without strings turning into anything else.
    ///
    /// @param refusal gives the error for the common type so far and the first that does not meet it
    static DataType meet(List<DataType> types, BiFunction<DataType, DataType, QueryException> refusal) {
        return fold(types, CommonTypes::withoutStringPromotion, refusal);
    }

    /// The same, for the arguments of a function.
    static DataType meet(String function, List<DataType> types) {
        return meet(types, (_, _) -> Errors.mismatch(function, types));
    }

    /// A string takes the other's type, or the widest of that kind if it is a number.
    static @Nullable DataType of(DataType one, DataType other) {
        if (one instanceof NestedType first && other instanceof NestedType second) {
            return nested(first, second, CommonTypes::of);
        }
        DataType common = withoutStringPromotion(one, other);
        if (common != null || (one != Primitive.STRING && other != Primitive.STRING)) {
            return common;
        }
        DataType target = one == Primitive.STRING ? other : one;
        if (target.isNumeric()) {
            return target.isIntegral() ? Primitive.BIGINT : Primitive.DOUBLE;
        }
        return target instanceof Primitive ? target : null;
    }

    static @Nullable DataType withoutStringPromotion(DataType one, DataType other) {
        if (one.equals(other) || other == Primitive.VOID) {
            return one;
        }
        if (one == Primitive.VOID) {
            return other;
        }
        if (one instanceof NestedType first && other instanceof NestedType second) {
            return nested(first, second, CommonTypes::withoutStringPromotion);
        }
        if (one.isNumeric() && other.isNumeric()) {
            return number(one, other);
        }
        if (one instanceof IntervalType first && other instanceof IntervalType second) {
            List<IntervalType.Unit> ends = List.of(first.start(), first.end(), second.start(), second.end());
            return first.isYearMonth() == second.isYearMonth()
                    ? new IntervalType(Collections.min(ends), Collections.max(ends))
                    : null;
        }
        return one.isDateTime() && other.isDateTime() ? later(DATE_TIMES, one, other) : null;
    }

    private static DataType fold(
            List<DataType> types,
            BiFunction<DataType, DataType, @Nullable DataType> meet,
            BiFunction<DataType, DataType, QueryException> refusal) {
        DataType common = Primitive.VOID;
        for (DataType type : types) {
            DataType wider = meet.apply(common, type);
            if (wider == null) {
                throw refusal.apply(common, type);
            }
            common = wider;
        }
        return common;
    }

    /// Fields meet by position, and must have the same names unless nothing else differs.
    private static @Nullable DataType nested(
            NestedType one, NestedType other, BiFunction<DataType, DataType, @Nullable DataType> meet) {
        if (NestedType.differOnlyInNames(one, other)) {
            return one;
        }
        List<DataType> common = new ArrayList<>();
        boolean meets = NestedType.correspond(one, other, (first, second) -> {
            DataType child = meet.apply(first, second);
            return child != null && common.add(child);
        });
        return meets
                        && one.withChildren(common)
                                .sql()
                                .equalsIgnoreCase(other.withChildren(common).sql())
                ? one.withChildren(common)
                : null;
    }

    private static DataType number(DataType one, DataType other) {
        if (one.isFloating() || other.isFloating()) {
            return Primitive.DOUBLE;
        }
        if (one.isIntegral() && other.isIntegral()) {
            return later(INTEGERS, one, other);
        }
        DecimalType first = DecimalTypes.of(one);
        DecimalType second = DecimalTypes.of(other);
        int wholeDigits = Math.max(DecimalTypes.integerDigits(first), DecimalTypes.integerDigits(second));
        // Past 38 digits it is the fraction that gives way.
        int scale = Math.min(Math.max(first.scale(), second.scale()), DecimalType.MAX_PRECISION - wholeDigits);
        return new DecimalType(wholeDigits + scale, scale);
    }

    private static DataType later(List<DataType> order, DataType one, DataType other) {
        return order.indexOf(one) > order.indexOf(other) ? one : other;
    }
}
