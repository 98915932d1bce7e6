package dev.ingot.runtime.function;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/// Converts between instants and the local times of a zone, both in microseconds since 1970. A fixed offset, as UTC
/// has, costs one addition.
public final class SessionZone {
    public static final SessionZone UTC = new SessionZone(ZoneOffset.UTC);

    private static final long MICROS_PER_SECOND = 1_000_000;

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
        return shift(instant, fixed ? fixedOffset : offsetAt(instant));
    }

    /// A local time that occurs twice is the earlier instant; one that is skipped moves on by the length of the gap.
    public long toInstant(long local) {
        return shift(local, -(fixed ? fixedOffset : micros(id.getRules().getOffset(dateTime(local)))));
    }

    /// As [#toInstant], except that a local time that occurs twice keeps the offset of the instant it was derived from.
    public long toInstantNear(long local, long origin) {
        if (!fixed && id.getRules().isValidOffset(dateTime(local), offset(origin))) {
            return shift(local, -offsetAt(origin));
        }
        return toInstant(local);
    }

    /// Whether converting can overflow, at the very ends of the range of timestamps.
    public boolean shifts() {
        return !fixed || fixedOffset != 0;
    }

    private long offsetAt(long instant) {
        return micros(offset(instant));
    }

    private ZoneOffset offset(long instant) {
        return id.getRules().getOffset(Instant.ofEpochSecond(Math.floorDiv(instant, MICROS_PER_SECOND)));
    }

    private static LocalDateTime dateTime(long local) {
        return LocalDateTime.ofEpochSecond(Math.floorDiv(local, MICROS_PER_SECOND), 0, ZoneOffset.UTC);
    }

    private static long micros(ZoneOffset offset) {
        return offset.getTotalSeconds() * MICROS_PER_SECOND;
    }

    private static long shift(long micros, long offset) {
        long shifted = micros + offset;
        if (((micros ^ shifted) & (offset ^ shifted)) < 0) {
            throw Errors.datetimeOverflow();
        }
        return shifted;
    }
}
