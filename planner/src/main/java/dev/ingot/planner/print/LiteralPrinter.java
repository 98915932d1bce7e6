package dev.ingot.planner.print;

import dev.ingot.planner.expr.Literal;
import dev.ingot.runtime.function.time.Micros;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.Primitive;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;

/// Writes constants as SQL does. Timestamps are in UTC.
final class LiteralPrinter {
    private LiteralPrinter() {}

    static String print(Literal literal) {
        Object value = literal.value();
        DataType type = literal.type();
        return switch (value) {
            case null -> "NULL";
            case String text ->
                "'" + text.replace("\\", "\\\\").replace("'", "\\'").replace("\n", "\\n") + "'";
            case Boolean truth -> truth ? "TRUE" : "FALSE";
            case BigDecimal decimal -> decimal.toPlainString();
            case Integer days when type == Primitive.DATE -> "DATE '" + LocalDate.ofEpochDay(days) + "'";
            case Integer months when type instanceof IntervalType -> "INTERVAL '" + months + "' MONTH";
            case Long micros when type instanceof IntervalType -> dayTime(micros);
            case Long micros when type != Primitive.BIGINT -> type.sql() + " '" + timestamp(micros) + "'";
            default -> value.toString();
        };
    }

    private static String dayTime(long micros) {
        return micros % Micros.PER_DAY == 0
                ? "INTERVAL '" + micros / Micros.PER_DAY + "' DAY"
                : "INTERVAL '"
                        + BigDecimal.valueOf(micros, 6).stripTrailingZeros().toPlainString() + "' SECOND";
    }

    private static String timestamp(long micros) {
        Instant instant = Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
        return DateTimeFormatter.ISO_LOCAL_DATE_TIME
                .format(LocalDateTime.ofInstant(instant, ZoneOffset.UTC))
                .replace('T', ' ');
    }
}
