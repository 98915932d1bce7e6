package dev.ingot.formats.text;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.OnBadText;
import dev.ingot.runtime.function.SessionZone;
import dev.ingot.runtime.function.cast.DateTimeParser;
import dev.ingot.runtime.function.cast.FromText;
import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.function.time.Micros;
import dev.ingot.runtime.function.time.PlainDates;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.Encoding;
import java.time.ZoneId;

/// Reads the text of one column's values, of a type that is not nested. For one thread.
///
/// It knows every spelling that a [Profiler] does, and otherwise does as `CAST` would.
public final class ValueParser {
    private enum Kind {
        BIGINT,
        DOUBLE,
        DATE,
        TIMESTAMP,
        OTHER
    }

    private final Reading reading;
    private final DataType type;
    private final Kind kind;
    private final byte mark;
    private final SessionZone zone;
    private final FunctionContext context;
    private final NumberText number = new NumberText();
    private final DateText date;

    public ValueParser(Reading reading, ZoneId zone, FunctionContext context) {
        QueryException doubt = reading.doubt();
        if (doubt != null) {
            throw doubt;
        }
        this.reading = reading;
        this.type = reading.type();
        this.mark = reading.decimalMark();
        this.zone = new SessionZone(zone);
        this.context = context;
        this.date = new DateText(reading.patterns());
        this.kind = switch (type) {
            case Primitive.BIGINT -> Kind.BIGINT;
            case Primitive.DOUBLE -> Kind.DOUBLE;
            case Primitive.DATE -> reading.patterns().formatters().isEmpty() ? Kind.DATE : Kind.OTHER;
            case Primitive.TIMESTAMP -> reading.patterns().formatters().isEmpty() ? Kind.TIMESTAMP : Kind.OTHER;
            default -> Kind.OTHER;
        };
    }

    /// The value's bits. The upper half of a wide decimal is left in the context.
    public long parse(long text, int length) {
        if (kind == Kind.DOUBLE) {
            double value = PlainValues.decimal(text, length, mark);
            return Double.isNaN(value) ? parseAny(text, length) : Double.doubleToRawLongBits(value);
        }
        if (kind == Kind.TIMESTAMP) {
            long local = PlainDates.timestamp(text, length);
            return local == PlainValues.DECLINED
                    ? parseAny(text, length)
                    : Memory.getByte(text + length - 1) == 'Z' ? local : zone.toInstant(local);
        }
        long value = kind == Kind.BIGINT
                ? PlainValues.integer(text, length)
                : kind == Kind.DATE && length == PlainDates.DATE_LENGTH ? PlainDates.read(text) : PlainValues.DECLINED;
        return value == PlainValues.DECLINED ? parseAny(text, length) : value;
    }

    private long parseAny(long text, int length) {
        return switch (type) {
            case Primitive.BOOLEAN -> parseBoolean(text, length);
            case Primitive.DOUBLE ->
                Double.doubleToRawLongBits(
                        number.read(text, length, mark)
                                ? number.toDouble()
                                : FromText.toDouble(context, plainText(text, length), length, OnBadText.FAIL));
            case Primitive.FLOAT ->
                Float.floatToRawIntBits(
                        number.read(text, length, mark)
                                ? number.toFloat()
                                : FromText.toFloat(context, plainText(text, length), length, OnBadText.FAIL));
            case DecimalType decimal -> parseDecimal(text, length, decimal);
            case IntervalType interval -> FromText.toMicros(text, length, interval);
            case Primitive.DATE ->
                readDate(text, length) ? day() : DateTimeParser.parseDate(context, text, length, OnBadText.FAIL);
            case Primitive.TIMESTAMP, Primitive.TIMESTAMP_NTZ ->
                readDate(text, length)
                        ? timestamp()
                        : DateTimeParser.parseTimestamp(context, text, length, OnBadText.FAIL, zone, type);
            case Primitive.TINYINT, Primitive.SMALLINT, Primitive.INT, Primitive.BIGINT -> parseInteger(text, length);
            default -> throw invalid(text, length);
        };
    }

    private long parseBoolean(long text, int length) {
        if (PlainValues.isBoolean(text, length)) {
            return PlainValues.booleanOf(length);
        }
        return FromText.toBoolean(context, text, length, OnBadText.FAIL) ? 1 : 0;
    }

    private long parseInteger(long text, int length) {
        long value = PlainValues.integer(text, length);
        if (value == PlainValues.DECLINED) {
            if (!number.read(text, length, mark) || number.isSpecial()) {
                throw invalid(text, length);
            }
            try {
                value = number.toBigDecimal().longValueExact();
            } catch (ArithmeticException inexact) {
                throw invalid(text, length);
            }
        }
        if (Encoding.narrowest(new Range(value, value)).width()
                > Encoding.plain(type).width()) {
            throw invalid(text, length);
        }
        return value;
    }

    private long parseDecimal(long text, int length, DecimalType decimal) {
        boolean respelled = number.read(text, length, mark)
                && !number.isSpecial()
                && (mark != '.' || number.grouped || Memory.getByte(text) < 0);
        long plain = respelled ? Utf8.result(context, number.toBigDecimal().toString()) : plainText(text, length);
        return FromText.toDecimal(context, plain, respelled ? context.length : length, OnBadText.FAIL, decimal);
    }

    /// `CAST` knows only the decimal point, so where the mark is a comma it must not be asked.
    private long plainText(long text, int length) {
        if (mark != '.') {
            throw invalid(text, length);
        }
        return text;
    }

    private boolean readDate(long text, int length) {
        return date.read(text, length) && day() != DateText.NONE;
    }

    private long day() {
        return reading.dayFirst() ? date.dayFirst : date.monthFirst;
    }

    private long timestamp() {
        long local = Micros.at(day(), date.time == DateText.NONE ? 0 : date.time);
        if (type == Primitive.TIMESTAMP_NTZ) {
            return local;
        }
        return date.offset == DateText.NONE ? zone.toInstant(local) : Micros.plus(local, -date.offset);
    }

    private QueryException invalid(long text, int length) {
        return Errors.invalidCast(Utf8.decode(text, length), type);
    }
}
