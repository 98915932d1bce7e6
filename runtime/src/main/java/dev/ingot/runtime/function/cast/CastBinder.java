package dev.ingot.runtime.function.cast;

import dev.ingot.runtime.decimal.PowersOfTen;
import dev.ingot.runtime.function.Binding;
import dev.ingot.runtime.function.OnBadText;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.ScalarFunction.Trait;
import dev.ingot.runtime.function.SessionZone;
import dev.ingot.runtime.function.number.DecimalArithmetic;
import dev.ingot.runtime.function.number.DecimalTypes;
import dev.ingot.runtime.function.number.IntegerArithmetic;
import dev.ingot.runtime.function.time.Micros;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.Primitive;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/// Chooses the method for a cast that is allowed.
public final class CastBinder {
    private final DataType from;
    private final DataType to;
    private final SessionZone zone;
    private final Binding cast;

    private CastBinder(DataType from, DataType to, ZoneId zone) {
        this.from = from;
        this.to = to;
        this.zone = new SessionZone(zone);
        cast = new Binding("cast", List.of(from), to);
    }

    public static ScalarFunction bind(DataType from, DataType to, ZoneId zone) {
        return new CastBinder(from, to, zone).bind();
    }

    private ScalarFunction bind() {

        if (from == Primitive.VOID) {
            // The method is never called, so any with the right carriers will do.
            return fromInteger(0);
        }
        if (from.carrier() == Carrier.BYTES && to.carrier() == Carrier.BYTES) {
            return cast.with(Trait.RETURNS_SLICE).to(ToText.class, "sameBytes");
        }
        if (from == Primitive.STRING) {
            return fromText();
        }
        if (to == Primitive.STRING) {
            return toText();
        }
        if (to instanceof IntervalType interval) {
            return toInterval(interval);
        }
        return switch (from) {
            case DecimalType decimal -> fromDecimal(decimal);
            case IntervalType interval -> fromInterval(interval);
            case Primitive.BOOLEAN -> fromBoolean();
            case Primitive.FLOAT, Primitive.DOUBLE -> fromFloating();
            case Primitive.DATE, Primitive.TIMESTAMP, Primitive.TIMESTAMP_NTZ -> fromDateTime();
            default -> fromInteger(digits(from));
        };
    }

    private ScalarFunction fromInteger(int digits) {
        if (to instanceof DecimalType decimal) {
            boolean fits = digits <= DecimalTypes.integerDigits(decimal);
            return fits && to.carrier() == Carrier.LONG
                    ? cast.to(DecimalArithmetic.class, "multiplyNarrow", PowersOfTen.low(decimal.scale()))
                    : cast.canFailIf(!fits).wideResult().to(NumberCasts.class, "longToDecimal", decimal);
        }
        if (to == Primitive.TIMESTAMP) {
            return cast.canFailIf(from == Primitive.BIGINT).to(TimeCasts.class, "secondsToTimestamp");
        }
        return switch (to.carrier()) {
            case BOOLEAN -> cast.to(NumberCasts.class, "longToBoolean");
            case INT ->
                digits <= digits(to)
                        ? cast.to(NumberCasts.class, "sameInt")
                        : cast.canFail().to(IntegerArithmetic.class, "narrow", IntegerArithmetic.unusedBits(to));
            case FLOAT -> cast.to(NumberCasts.class, "longToFloat");
            case DOUBLE -> cast.to(NumberCasts.class, "longToDouble");
            case BYTES -> cast.to(ToText.class, "fromLong");
            default -> cast.to(NumberCasts.class, "sameLong");
        };
    }

    private ScalarFunction fromBoolean() {
        return to instanceof DecimalType decimal
                ? cast.canFailIf(DecimalTypes.integerDigits(decimal) == 0)
                        .wideResult()
                        .to(NumberCasts.class, "booleanToDecimal", decimal)
                : cast.to(NumberCasts.class, "booleanTo" + Binding.suffix(to));
    }

    private ScalarFunction fromFloating() {
        // A FLOAT widens exactly, so the methods for DOUBLE serve it too.
        String source = from == Primitive.FLOAT ? "floatTo" : "doubleTo";
        if (to instanceof DecimalType decimal) {
            return cast.canFail()
                    .with(Trait.RETURNS_NULL)
                    .wideResult()
                    .to(FloatingCasts.class, source + "Decimal", decimal);
        }
        if (to == Primitive.TIMESTAMP) {
            return cast.canFail().to(FloatingCasts.class, source + "Timestamp");
        }
        return toNumber(FloatingCasts.class, source, true);
    }

    private ScalarFunction fromDecimal(DecimalType source) {
        int integerDigits = DecimalTypes.integerDigits(source);
        if (to == Primitive.TIMESTAMP) {
            return cast.canFailIf(integerDigits > 12)
                    .wideOperands()
                    .to(TimeCasts.class, "decimalToTimestamp", source.scale());
        }
        if (!(to instanceof DecimalType target)) {
            cast.wideOperands();
            return toNumber(NumberCasts.class, "decimalTo", integerDigits >= digits(to), source.scale());
        }
        int shift = target.scale() - source.scale();
        // Rounding can carry into one more digit.
        boolean fits = integerDigits + (shift < 0 ? 1 : 0) <= DecimalTypes.integerDigits(target);
        if (fits && shift >= 0 && target.carrier() == Carrier.LONG) {
            return cast.to(DecimalArithmetic.class, "multiplyNarrow", PowersOfTen.low(shift));
        }
        cast.wideOperands().wideResult().canFailIf(!fits);
        return fits && shift >= 0
                ? cast.to(DecimalArithmetic.class, "multiplyWide", PowersOfTen.low(shift), PowersOfTen.high(shift))
                : cast.to(DecimalArithmetic.class, "rescale", shift, RoundingMode.HALF_UP, target);
    }

    private ScalarFunction fromDateTime() {
        if (from.equals(to)) {
            return cast.to(NumberCasts.class, "same" + Binding.suffix(to));
        }
        if (to instanceof DecimalType decimal) {
            return cast.canFailIf(DecimalTypes.integerDigits(decimal) < 13)
                    .wideResult()
                    .to(TimeCasts.class, "timestampToDecimal", decimal);
        }
        if (to.isNumeric()) {
            return toNumber(TimeCasts.class, "timestampTo", to != Primitive.BIGINT);
        }
        if (from == Primitive.DATE) {
            return cast.canFail().to(TimeCasts.class, "dateToTimestamp", zoneOf(to));
        }
        if (to == Primitive.DATE) {
            return cast.canFailIf(zoneOf(from).shifts()).to(TimeCasts.class, "timestampToDate", zoneOf(from));
        }
        return cast.canFailIf(zone.shifts()).to(TimeCasts.class, "changeZone", zoneOf(from), zoneOf(to));
    }

    private ScalarFunction fromInterval(IntervalType interval) {
        long unit = Micros.sizeOf(interval.end());
        return to instanceof DecimalType decimal
                ? cast.canFail().wideResult().to(TimeCasts.class, "intervalToDecimal", unit, decimal)
                : toNumber(TimeCasts.class, "intervalTo", digits(to) < digits(interval), unit);
    }

    private ScalarFunction toInterval(IntervalType interval) {
        long unit = Micros.sizeOf(interval.end());
        String target = interval.isYearMonth() ? "ToMonths" : "ToMicros";
        return switch (from) {
            case IntervalType _ -> cast.to(TimeCasts.class, "interval" + target, unit);
            case DecimalType decimal ->
                cast.canFail().wideOperands().to(TimeCasts.class, "decimal" + target, decimal.scale(), unit);
            default -> cast.canFail().to(TimeCasts.class, "long" + target, unit);
        };
    }

    private ScalarFunction fromText() {
        cast.canFail();
        return switch (to) {
            case DecimalType decimal -> cast.wideResult().to(FromText.class, "toDecimal", OnBadText.FAIL, decimal);
            case IntervalType interval ->
                cast.to(FromText.class, interval.isYearMonth() ? "toMonths" : "toMicros", interval);
            case Primitive.DATE -> cast.to(DateTimeParser.class, "parseDate", OnBadText.FAIL);
            case Primitive.TIMESTAMP, Primitive.TIMESTAMP_NTZ ->
                cast.to(DateTimeParser.class, "parseTimestamp", OnBadText.FAIL, zoneOf(to), to);
            default -> toNumber(FromText.class, "to", true, OnBadText.FAIL);
        };
    }

    private ScalarFunction toText() {
        return switch (from) {
            case DecimalType decimal -> cast.wideOperands().to(ToText.class, "fromDecimal", decimal.scale());
            case IntervalType interval -> cast.to(ToText.class, "fromInterval", interval);
            case Primitive.BOOLEAN -> cast.to(ToText.class, "fromBoolean");
            case Primitive.FLOAT -> cast.to(ToText.class, "fromFloat");
            case Primitive.DOUBLE -> cast.to(ToText.class, "fromDouble");
            case Primitive.DATE -> cast.to(ToText.class, "fromDate");
            case Primitive.TIMESTAMP, Primitive.TIMESTAMP_NTZ ->
                cast.canFailIf(zoneOf(from).shifts()).to(ToText.class, "fromTimestamp", zoneOf(from));
            default -> cast.to(ToText.class, "fromLong");
        };
    }

    /// Binds the method whose name ends in the result's carrier. The one that returns an `int` serves three types, and
    /// takes the target as a last constant.
    private ScalarFunction toNumber(Class<?> owner, String prefix, boolean canOverflow, Object... constants) {
        List<Object> bound = new ArrayList<>(List.of(constants));
        if (to.carrier() == Carrier.INT) {
            bound.add(to);
        }
        return cast.canFailIf(canOverflow && to.isIntegral()).to(owner, prefix + Binding.suffix(to), bound.toArray());
    }

    private SessionZone zoneOf(DataType timestamp) {
        return timestamp == Primitive.TIMESTAMP ? zone : SessionZone.UTC;
    }

    /// The digits of the largest value that a type carried as an integer has.
    private static int digits(DataType type) {
        return switch (type) {
            case Primitive.TINYINT -> 3;
            case Primitive.SMALLINT -> 5;
            default -> type.carrier() == Carrier.INT ? 10 : 19;
        };
    }
}
