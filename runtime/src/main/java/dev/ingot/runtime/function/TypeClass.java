package dev.ingot.runtime.function;

import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.Primitive;
import java.util.Optional;

/// A set of types that one overload takes as they are. NULL and strings are cast to its default member.
enum TypeClass implements Parameter {
    ANY,
    NUMERIC,
    DECIMAL,
    YEAR_MONTH_INTERVAL,
    DAY_TIME_INTERVAL;

    @Override
    public Optional<DataType> targetFor(DataType operand) {
        if (contains(operand)) {
            return Optional.of(operand);
        }
        return operand == Primitive.VOID || operand == Primitive.STRING ? Optional.of(defaultType()) : Optional.empty();
    }

    private boolean contains(DataType type) {
        return switch (this) {
            case ANY -> true;
            case NUMERIC -> type.isNumeric();
            case DECIMAL -> type instanceof DecimalType;
            case YEAR_MONTH_INTERVAL -> type instanceof IntervalType interval && interval.isYearMonth();
            case DAY_TIME_INTERVAL -> type instanceof IntervalType interval && !interval.isYearMonth();
        };
    }

    private DataType defaultType() {
        return switch (this) {
            case ANY, NUMERIC -> Primitive.DOUBLE;
            case DECIMAL -> new DecimalType(DecimalType.MAX_PRECISION, 18);
            case YEAR_MONTH_INTERVAL -> IntervalType.YEAR_MONTH;
            case DAY_TIME_INTERVAL -> IntervalType.DAY_TIME;
        };
    }
}
