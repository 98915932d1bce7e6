package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.unresolved.TypedLiteral;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Objects;

/// Makes date and timestamp constants, in the session's time zone.
final class DateTimeLiterals {

    private DateTimeLiterals() {}

    static Literal read(TypedLiteral literal, Environment environment) {
        DataType type = literal.target();
        Literal value = switch (literal.text().strip().toLowerCase(Locale.ROOT)) {
            case "now" -> now(type, environment);
            case "today" -> daysFromToday(0, type, environment);
            case "yesterday" -> daysFromToday(-1, type, environment);
            case "tomorrow" -> daysFromToday(1, type, environment);
            case "epoch" -> new Literal(type == Primitive.DATE ? (Object) 0 : (Object) 0L, type);
            default -> convert(new Literal(literal.text(), Primitive.STRING), type, environment);
        };
        if (value.value() == null) {
            throw new QueryException(SqlState.INVALID_LITERAL, "'" + literal.text() + "' is not a valid " + type.sql());
        }
        return value;
    }

    static Literal now(DataType type, Environment environment) {
        long micros =
                ChronoUnit.MICROS.between(Instant.EPOCH, environment.analysis().now());
        return convert(new Literal(micros, Primitive.TIMESTAMP), type, environment);
    }

    private static Literal daysFromToday(int days, DataType type, Environment environment) {
        LocalDate day = LocalDate.ofInstant(environment.analysis().now(), environment.zone())
                .plusDays(days);
        return convert(new Literal(Math.toIntExact(day.toEpochDay()), Primitive.DATE), type, environment);
    }

    private static Literal convert(Literal value, DataType type, Environment environment) {
        return Objects.requireNonNull(ConstantValues.of(environment.coercion().tryCast(value, type)));
    }
}
