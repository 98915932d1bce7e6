package dev.ingot.planner.parser;

import dev.ingot.planner.expr.Literal;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.Span;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.IntervalType.Unit;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Reads `INTERVAL 1 DAY 2 HOURS`, `INTERVAL '1 day 2 hours'` and `INTERVAL '1 02' DAY TO HOUR`.
final class IntervalLiterals {
    private static final Pattern WHOLE = Pattern.compile("[+-]?\\d+");
    private static final Pattern FRACTIONAL = Pattern.compile("[+-]?(\\d+\\.?\\d{0,9}|\\.\\d{1,9})");
    private static final Pattern PART = Pattern.compile("\\s*([+-]?)\\s*([\\d.]+)\\s+([a-z]+)\\s*");

    /// A unit that a literal may count in, and its size in months or microseconds.
    private enum Measure {
        YEAR(Unit.YEAR, 12),
        MONTH(Unit.MONTH, 1),
        WEEK(Unit.DAY, 7 * 86_400_000_000L),
        DAY(Unit.DAY, 86_400_000_000L),
        HOUR(Unit.HOUR, 3_600_000_000L),
        MINUTE(Unit.MINUTE, 60_000_000),
        SECOND(Unit.SECOND, 1_000_000),
        MILLISECOND(Unit.SECOND, 1_000),
        MICROSECOND(Unit.SECOND, 1);

        private final Unit unit;
        private final long size;

        Measure(Unit unit, long size) {
            this.unit = unit;
            this.size = size;
        }
    }

    /// An amount of one unit.
    record Part(boolean negated, String amount, String unit) {}

    private IntervalLiterals() {}

    static Literal ofParts(List<Part> parts, Span span) {
        BigInteger total = BigInteger.ZERO;
        EnumSet<Unit> units = EnumSet.noneOf(Unit.class);
        for (Part part : parts) {
            Measure measure = measure(part.unit(), span);
            String amount = part.amount().strip().replaceFirst("^([+-])\\s+", "$1");
            if (!(measure == Measure.SECOND ? FRACTIONAL : WHOLE)
                    .matcher(amount)
                    .matches()) {
                throw invalid("\"" + amount + "\" is not a number of " + measure + "S", span);
            }
            BigInteger size = new BigDecimal(amount)
                    .multiply(BigDecimal.valueOf(measure.size))
                    .toBigInteger();
            total = part.negated() ? total.subtract(size) : total.add(size);
            units.add(measure.unit);
        }
        IntervalType type = type(Collections.min(units), Collections.max(units), span);

        if (total.bitLength() >= (type.isYearMonth() ? Integer.SIZE : Long.SIZE)) {
            throw invalid("it is out of range", span);
        }
        return type.isYearMonth() ? new Literal(total.intValue(), type) : new Literal(total.longValue(), type);
    }

    static Literal ofText(String text, Span span) {
        String rest = text.strip().toLowerCase(Locale.ROOT).replaceFirst("^interval\\s", "");
        List<Part> parts = new ArrayList<>();
        Matcher part = PART.matcher(rest);
        do {
            if (!part.lookingAt()) {
                throw new QueryException(SqlState.INVALID_LITERAL, "'" + text + "' is not a valid INTERVAL")
                        .withHint("write amounts and units, as in '1 day 2 hours'")
                        .at(span);
            }
            parts.add(new Part(part.group(1).equals("-"), part.group(2), part.group(3)));
            part.region(part.end(), rest.length());
        } while (part.regionStart() < rest.length());
        return ofParts(parts, span);
    }

    static Literal ofRange(boolean negated, String text, IntervalType type, Span span) {
        List<Unit> units = List.copyOf(EnumSet.range(type.start(), type.end()));
        StringBuilder format = new StringBuilder("([+-]?)(\\d+)");
        for (Unit unit : units.subList(1, units.size())) {
            format.append(
                    switch (unit) {
                        case MONTH -> "-(0?\\d|1[01])";
                        case HOUR -> " ([01]?\\d|2[0-3])";
                        case SECOND -> ":([0-5]?\\d(?:\\.\\d{1,9})?)";
                        default -> ":([0-5]?\\d)";
                    });
        }
        Matcher fields = Pattern.compile(format.toString()).matcher(text.strip());
        if (!fields.matches()) {
            throw invalid("\"" + text + "\" is not an " + type.sql(), span);
        }
        List<Part> parts = new ArrayList<>();
        for (int i = 0; i < units.size(); i++) {
            parts.add(new Part(
                    negated != fields.group(1).equals("-"),
                    fields.group(i + 2),
                    units.get(i).name()));
        }
        return ofParts(parts, span);
    }

    /// The type `INTERVAL from TO to`.
    static IntervalType type(String from, String to, Span span) {
        return type(field(from, span), field(to, span), span);
    }

    private static IntervalType type(Unit start, Unit end, Span span) {
        IntervalType type = new IntervalType(start, end);
        if (start.compareTo(end) > 0 || (type.isYearMonth() && end.compareTo(Unit.MONTH) > 0)) {
            throw invalid("no interval runs from " + start + " to " + end, span)
                    .withHint("an interval holds years and months, or else days and smaller units");
        }
        return type;
    }

    private static Unit field(String word, Span span) {
        Measure measure = measure(word, span);
        if (!measure.name().equals(measure.unit.name())) {
            throw Syntax.error(measure + " is not a field of an interval type", span);
        }
        return measure.unit;
    }

    private static Measure measure(String word, Span span) {
        String singular = word.endsWith("s") || word.endsWith("S") ? word.substring(0, word.length() - 1) : word;
        for (Measure measure : Measure.values()) {
            if (measure.name().equalsIgnoreCase(singular)) {
                return measure;
            }
        }
        throw invalid("\"" + word + "\" is not a unit", span);
    }

    private static QueryException invalid(String reason, Span span) {
        return new QueryException(SqlState.INVALID_INTERVAL, "invalid interval: " + reason).at(span);
    }
}
