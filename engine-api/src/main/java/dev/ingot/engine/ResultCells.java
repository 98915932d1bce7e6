package dev.ingot.engine;

import dev.ingot.runtime.function.Constants;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.Primitive;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Period;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VarCharVector;
import org.jspecify.annotations.Nullable;

/// Reads single values of a result's vectors.
public final class ResultCells {
    private ResultCells() {}

    /// The value as a standard Java object.
    public static @Nullable Object value(FieldVector vector, int row, DataType type) {
        Object constant = constant(vector, row, type);
        return switch (constant) {
            case Integer days when type == Primitive.DATE -> LocalDate.ofEpochDay(days);
            case Integer months
            when type instanceof IntervalType -> Period.ofMonths(months).normalized();
            case Long micros when type instanceof IntervalType -> Duration.of(micros, ChronoUnit.MICROS);
            case Long micros when type == Primitive.TIMESTAMP -> Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
            case Long micros
            when type == Primitive.TIMESTAMP_NTZ ->
                LocalDate.EPOCH.atStartOfDay().plus(micros, ChronoUnit.MICROS);
            case null, default -> constant;
        };
    }

    /// The value as `CAST(value AS STRING)` gives it.
    public static @Nullable String text(FieldVector vector, int row, DataType type, ZoneId zone) {
        Object constant = constant(vector, row, type);
        return switch (constant) {
            case null -> null;
            case byte[] bytes -> new String(bytes, StandardCharsets.UTF_8);
            case String _, Boolean _, Byte _, Short _ -> constant.toString();
            case Number integer when type.isIntegral() -> integer.toString();
            default -> Constants.text(type, constant, zone);
        };
    }

    /// Dates, times and intervals come as their counts of days, months or microseconds.
    private static @Nullable Object constant(FieldVector vector, int row, DataType type) {
        if (vector.isNull(row)) {
            return null;
        }
        if (vector instanceof VarCharVector strings) {
            return new String(strings.get(row), StandardCharsets.UTF_8);
        }
        if (vector instanceof BaseFixedWidthVector counts && !type.isNumeric() && type != Primitive.BOOLEAN) {
            long offset = (long) row * counts.getTypeWidth();
            if (type.carrier() == Carrier.INT) {
                return counts.getDataBuffer().getInt(offset);
            }
            return counts.getDataBuffer().getLong(offset);
        }
        return vector.getObject(row);
    }
}
