package dev.ingot.runtime.function.time;

import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.IntervalType.Unit;
import java.util.EnumSet;

/// The text of intervals, such as `INTERVAL '1 02:30' DAY TO MINUTE`.
public final class IntervalText {
    private IntervalText() {}

    public static String format(long value, IntervalType type) {
        StringBuilder text = new StringBuilder("INTERVAL '").append(value < 0 ? "-" : "");
        long rest = value;
        for (Unit unit : EnumSet.range(type.start(), type.end())) {
            long count = Math.abs(rest / Micros.sizeOf(unit));
            rest %= Micros.sizeOf(unit);
            text.append(unit == type.start() ? "" : separatorBefore(unit));
            if (type.isYearMonth() || unit == Unit.DAY) {
                text.append(count);
            } else {
                DateTimeText.appendTwoDigits(text, count);
            }
        }
        if (type.end() == Unit.SECOND) {
            DateTimeText.appendFraction(text, Math.abs(rest));
        }
        return text.append("' ").append(units(type)).toString();
    }

    private static String units(IntervalType type) {
        return type.sql().substring("INTERVAL ".length());
    }

    private static String separatorBefore(Unit unit) {
        return unit == Unit.MONTH ? "-" : unit == Unit.HOUR ? " " : ":";
    }
}
