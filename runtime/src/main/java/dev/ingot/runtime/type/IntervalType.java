package dev.ingot.runtime.type;

/// A year-month interval, counted in months, or a day-time interval, counted in microseconds.
public record IntervalType(Unit start, Unit end) implements DataType {
    public static final IntervalType YEAR_MONTH = new IntervalType(Unit.YEAR, Unit.MONTH);
    public static final IntervalType DAY_TIME = new IntervalType(Unit.DAY, Unit.SECOND);

    public enum Unit {
        YEAR,
        MONTH,
        DAY,
        HOUR,
        MINUTE,
        SECOND
    }

    public boolean isYearMonth() {
        return start == Unit.YEAR || start == Unit.MONTH;
    }

    @Override
    public String sql() {
        return start == end ? "INTERVAL " + start : "INTERVAL " + start + " TO " + end;
    }

    @Override
    public Carrier carrier() {
        return isYearMonth() ? Carrier.INT : Carrier.LONG;
    }
}
