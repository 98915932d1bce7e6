package dev.ingot.runtime.function.time;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.Casts;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.number.Mathematics;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.IntervalType.Unit;
import dev.ingot.runtime.type.Primitive;
import java.util.EnumSet;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// `extract(field FROM source)`, bound to the method that computes the field.
public final class Extract {
    private static final DecimalType SECONDS = new DecimalType(8, 6);

    private Extract() {}

    @SqlFunction(
            value = "extract date_part datepart(STRING, ANY) -> INT, TINYINT or DECIMAL(8,6)",
            doc = "A field of a date, timestamp or interval.")
    public static ScalarFunction bind(CallSite call) {
        if (!(call.requiredConstant(0).orElse(null) instanceof String name)) {
            // A NULL field gives a NULL of type DOUBLE, without a call.
            return call.returning(Primitive.DOUBLE).passing().to(Mathematics.class, "e");
        }
        DataType source = call.type(1);
        String field = name.toUpperCase(Locale.ROOT);
        Unit unit = unit(field);
        if (source instanceof IntervalType interval) {
            if (unit == null || !EnumSet.range(interval.start(), interval.end()).contains(unit)) {
                throw unknownField(name, source);
            }
            return ofInterval(call, unit);
        }
        if (!Casts.isImplicit(source, Primitive.DATE)) {
            throw call.mismatch();
        }
        if (unit == Unit.HOUR || unit == Unit.MINUTE || unit == Unit.SECOND) {
            return ofTime(
                    call.withTypes(Primitive.STRING, source == Primitive.TIMESTAMP_NTZ ? source : Primitive.TIMESTAMP),
                    unit);
        }
        String method = switch (unit == null ? field : unit.name()) {
            case "YEAR" -> "year";
            case "YEAROFWEEK" -> "yearOfWeek";
            case "QUARTER", "QTR" -> "quarter";
            case "MONTH" -> "month";
            case "WEEK", "W", "WEEKS" -> "week";
            case "DAY" -> "dayOfMonth";
            case "DAYOFWEEK", "DOW" -> "dayOfWeek";
            case "DAYOFWEEK_ISO", "DOW_ISO" -> "isoDayOfWeek";
            case "DOY" -> "dayOfYear";
            default -> throw unknownField(name, source);
        };
        return call.withTypes(Primitive.STRING, Primitive.DATE)
                .returning(Primitive.INT)
                .passing(1)
                .to(Civil.class, method);
    }

    private static ScalarFunction ofTime(CallSite call, Unit unit) {
        String method = unit == Unit.HOUR ? "hour" : unit == Unit.MINUTE ? "minute" : "microsOfMinute";
        return call.returning(unit == Unit.SECOND ? SECONDS : Primitive.INT)
                .passing(1)
                .canFailIf(call.localZone().shifts())
                .to(Timestamps.class, method, call.localZone());
    }

    private static ScalarFunction ofInterval(CallSite call, Unit unit) {
        if (unit == Unit.SECOND) {
            return call.returning(SECONDS).passing(1).to(Extract.class, "intervalSeconds");
        }
        long count = switch (unit) {
            case MONTH -> 12;
            case HOUR -> 24;
            case MINUTE -> 60;
            default -> Long.MAX_VALUE;
        };
        return call.returning(count == Long.MAX_VALUE ? Primitive.INT : Primitive.TINYINT)
                .passing(1)
                .to(Extract.class, "intervalField", Micros.sizeOf(unit), count);
    }

    /// The field whose size is `unit`, of which `count` make the next larger one.
    public static int intervalField(long interval, long unit, long count) {
        return (int) (interval / unit % count);
    }

    public static long intervalSeconds(long micros) {
        return micros % Micros.PER_MINUTE;
    }

    private static @Nullable Unit unit(String field) {
        return switch (field) {
            case "YEAR", "Y", "YEARS", "YR", "YRS" -> Unit.YEAR;
            case "MONTH", "MON", "MONS", "MONTHS" -> Unit.MONTH;
            case "DAY", "D", "DAYS" -> Unit.DAY;
            case "HOUR", "H", "HOURS", "HR", "HRS" -> Unit.HOUR;
            case "MINUTE", "M", "MIN", "MINS", "MINUTES" -> Unit.MINUTE;
            case "SECOND", "S", "SEC", "SECONDS", "SECS" -> Unit.SECOND;
            default -> null;
        };
    }

    private static QueryException unknownField(String field, DataType source) {
        return new QueryException(
                SqlState.SYNTAX_ERROR, "cannot extract " + Errors.quote(field) + " from " + source.sql());
    }
}
