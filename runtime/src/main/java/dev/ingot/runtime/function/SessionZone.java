package dev.ingot.runtime.function;

import dev.ingot.runtime.function.number.IntegerArithmetic;
import dev.ingot.runtime.function.time.Micros;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/// Converts between instants and the local times of a zone, both in microseconds since 1970. A fixed offset, as UTC
/// has, costs one addition.
public final class SessionZone {
    public static final SessionZone UTC = new SessionZone(ZoneOffset.UTC);

    private final ZoneId id;
    private final boolean fixed;
    private final long fixedOffset;

    public SessionZone(ZoneId id) {
        this.id = id;
        fixed = id.getRules().isFixedOffset();
        fixedOffset = offsetAt(0);
    }

    public ZoneId id() {
        return id;
    }

    public long toLocal(long instant) {
        return Micros.plus(instant, fixed ? fixedOffset : offsetAt(instant));
    }

    /// A local time that occurs twice is the earlier instant; one that is skipped moves on by the length of the gap.
    public long toInstant(long local) {
        return Micros.plus(local, -(fixed ? fixedOffset : micros(id.getRules().getOffset(dateTime(local)))));
    }

    /// As [#toInstant], except that a local time that occurs twice keeps the offset of the instant it was derived from.
    public long toInstantNear(long local, long origin) {
        if (!fixed && id.getRules().isValidOffset(dateTime(local), offset(origin))) {
            return Micros.plus(local, -offsetAt(origin));
        }
        return toInstant(local);
    }

    /// The first instant of the day that starts at a local midnight, which the clocks may have skipped.
    public long startOfDay(long midnight) {
        return fixed
                ? toInstant(midnight)
                : IntegerArithmetic.multiplyLong(
                        dateTime(midnight).toLocalDate().atStartOfDay(id).toEpochSecond(), Micros.PER_SECOND);
    }

    /// Whether converting can overflow, at the very ends of the range of timestamps.
    public boolean shifts() {
        return !fixed || fixedOffset != 0;
    }

    private long offsetAt(long instant) {
        return micros(offset(instant));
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
