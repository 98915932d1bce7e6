package dev.ingot.runtime.function.time;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.IntervalType.Unit;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.EnumSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Reads the text of intervals, such as `INTERVAL '1 02:30' DAY TO MINUTE`.
public final class IntervalText {
    private static final Pattern LITERAL =
            Pattern.compile("(?i)INTERVAL\\s+([+-]?)'([^']*)'\\s+(\\w+(?:\\s+TO\\s+\\w+)?)");
    private static final Map<IntervalType, Pattern> FIELDS = new ConcurrentHashMap<>();

    private IntervalText() {}

    /// Reads a whole literal of this type, or just what stands between its quotes.
    public static long parse(String text, IntervalType type) {
        Matcher literal = LITERAL.matcher(text);
        boolean whole =
                literal.matches() && literal.group(3).replaceAll("\\s+", " ").equalsIgnoreCase(units(type));
        Matcher fields = FIELDS.computeIfAbsent(type, IntervalText::fields).matcher(whole ? literal.group(2) : text);
        if (!fields.matches()) {
            throw malformed(text, type);
        }
        boolean negative =
                fields.group(1).equals("-") != (whole && literal.group(1).equals("-"));
        BigDecimal total = BigDecimal.ZERO;
        BigDecimal larger = null;
        int group = 2;
        for (Unit unit : EnumSet.range(type.start(), type.end())) {
            BigDecimal size = BigDecimal.valueOf(Micros.sizeOf(unit));
            BigDecimal amount = new BigDecimal(fields.group(group++)).multiply(size);
            if (larger != null && amount.compareTo(larger) >= 0) {
                throw malformed(text, type);
            }
            total = total.add(amount);
            larger = size;
        }
        BigInteger value = (negative ? total.negate() : total).toBigInteger();
        if (value.bitLength() >= (type.isYearMonth() ? Integer.SIZE : Long.SIZE)) {
            throw malformed(text, type);
        }
        return value.longValue();
    }

    /// A group for the sign and one for each unit.
    private static Pattern fields(IntervalType type) {
        StringBuilder pattern = new StringBuilder("([+-]?)");
        for (Unit unit : EnumSet.range(type.start(), type.end())) {
            pattern.append(unit == type.start() ? "(\\d{1,19}" : separatorBefore(unit) + "(\\d{1,2}");
            pattern.append(unit == Unit.SECOND ? "(?:\\.\\d{1,9})?)" : ")");
        }
        return Pattern.compile(pattern.toString());
    }

    private static QueryException malformed(String text, IntervalType type) {
        return new QueryException(SqlState.INVALID_INTERVAL, Errors.quote(text) + " is not a valid " + type.sql());
    }

    private static String units(IntervalType type) {
        return type.sql().substring("INTERVAL ".length());
    }

    private static String separatorBefore(Unit unit) {
        return unit == Unit.MONTH ? "-" : unit == Unit.HOUR ? " " : ":";
    }
}
