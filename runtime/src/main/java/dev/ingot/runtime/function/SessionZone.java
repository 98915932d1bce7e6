package dev.ingot.runtime.function;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.number.IntegerArithmetic;
import dev.ingot.runtime.function.time.Micros;
import dev.ingot.runtime.function.time.Transitions;
import dev.ingot.runtime.type.Range;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Converts between instants and the local times of a zone, both in microseconds since 1970. A fixed offset, as UTC
/// has, costs one addition.
public final class SessionZone {
    public static final SessionZone UTC = new SessionZone(ZoneOffset.UTC);

    private static final SqlState UNKNOWN_ZONE = new SqlState("22009");
    private static final Pattern SHORT_HOURS = Pattern.compile("([+-])(\\d):");
    private static final Pattern SHORT_MINUTES = Pattern.compile("([+-]\\d\\d):(\\d)$");

    private final ZoneId id;

    /// Null if the offset is fixed.
    private final @Nullable Transitions transitions;

    private final long fixedOffset;

    public SessionZone(ZoneId id) {
        this.id = id;
        transitions = id.getRules().isFixedOffset() ? null : Transitions.of(id);
        fixedOffset = micros(offset(0));
    }

    /// The zone of a region, an abbreviation or an offset, whose hours or minutes may have a single digit.
    ///
    /// @throws QueryException if there is none
    public static SessionZone named(String name) {
        if (name.equals("Z")) {
            return UTC;
        }
        String padded = SHORT_MINUTES
                .matcher(SHORT_HOURS.matcher(name).replaceFirst("$10$2:"))
                .replaceFirst("$1:0$2");
        try {
            return new SessionZone(ZoneId.of(padded, ZoneId.SHORT_IDS));
        } catch (DateTimeException unknown) {
            throw new QueryException(UNKNOWN_ZONE, Errors.quote(name) + " is not a time zone")
                    .withHint("name a region, as in 'Europe/Paris', or an offset, as in '+01:00'");
        }
    }

    public ZoneId id() {
        return id;
    }

    public long toLocal(long instant) {
        return Micros.plus(instant, offsetAt(instant));
    }

    /// A local time that occurs twice is the earlier instant; one that is skipped moves on by the length of the gap.
    public long toInstant(long local) {
        if (transitions == null) {
            return Micros.plus(local, -fixedOffset);
        }
        return Micros.plus(
                local,
                -(local < Transitions.END
                        ? transitions.offsetAtLocalTime(local)
                        : micros(id.getRules().getOffset(dateTime(local)))));
    }

    /// As [#toInstant], except that a local time that occurs twice keeps the offset of the instant it was derived from.
    public long toInstantNear(long local, long origin) {
        long offset = offsetAt(origin);
        return offsetAt(local - offset) == offset ? Micros.plus(local, -offset) : toInstant(local);
    }

    /// The first instant of the day that starts at a local midnight, which the clocks may have skipped.
    public long startOfDay(long midnight) {
        long instant = toInstant(midnight);
        return toLocal(instant) == midnight
                ? instant
                : IntegerArithmetic.multiplyLong(
                        dateTime(midnight).toLocalDate().atStartOfDay(id).toEpochSecond(), Micros.PER_SECOND);
    }

    /// Whether converting can overflow, at the very ends of the range of timestamps.
    public boolean shifts() {
        return transitions != null || fixedOffset != 0;
    }

    /// What divides each instant within `instants` at which a local time that is a multiple of `localStep` falls, or
    /// is skipped.
    long commonStep(long localStep, Range instants) {
        if (transitions == null) {
            return Micros.commonDivisor(localStep, fixedOffset);
        }
        return Micros.commonDivisor(
                localStep, instants.max() < Transitions.END ? transitions.commonStep(instants) : Micros.PER_SECOND);
    }

    private long offsetAt(long instant) {
        if (transitions == null) {
            return fixedOffset;
        }
        return instant < Transitions.END ? transitions.offsetAtInstant(instant) : micros(offset(instant));
    }

    private ZoneOffset offset(long instant) {
        return id.getRules().getOffset(Instant.ofEpochSecond(Math.floorDiv(instant, Micros.PER_SECOND)));
    }

    private static LocalDateTime dateTime(long local) {
        return LocalDateTime.ofEpochSecond(Math.floorDiv(local, Micros.PER_SECOND), 0, ZoneOffset.UTC);
    }

    private static long micros(ZoneOffset offset) {
        return offset.getTotalSeconds() * Micros.PER_SECOND;
    }
}
