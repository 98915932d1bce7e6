package dev.ingot.runtime.function.time;

import dev.ingot.runtime.type.Range;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/// A zone's changes of offset up to the year 2100, in arrays that a row can search without making an object. All
/// values are in microseconds.
public final class Transitions {
    /// The arrays answer for instants and local times before this.
    public static final long END = Civil.epochDay(2100, 1, 1) * Micros.PER_DAY;

    private static final Map<ZoneId, Transitions> KNOWN = new ConcurrentHashMap<>();

    private final long[] instants;

    /// The local time from which the later offset counts: the end of a gap, or of the first pass through an overlap.
    private final long[] localTimes;

    /// The offset before each transition, and after the last.
    private final long[] offsets;

    private Transitions(ZoneId zone) {
        ZoneRules rules = zone.getRules();
        Instant last = Instant.ofEpochSecond((END + Micros.PER_DAY) / Micros.PER_SECOND);
        List<ZoneOffsetTransition> changes = Stream.iterate(
                        rules.nextTransition(Instant.MIN),
                        change -> change != null && change.getInstant().isBefore(last),
                        change -> rules.nextTransition(change.getInstant()))
                .toList();
        instants = new long[changes.size()];
        localTimes = new long[changes.size()];
        offsets = new long[changes.size() + 1];
        offsets[0] = rules.getOffset(Instant.MIN).getTotalSeconds() * Micros.PER_SECOND;
        for (int i = 0; i < instants.length; i++) {
            instants[i] = changes.get(i).toEpochSecond() * Micros.PER_SECOND;
            offsets[i + 1] = changes.get(i).getOffsetAfter().getTotalSeconds() * Micros.PER_SECOND;
            localTimes[i] = instants[i] + Math.max(offsets[i], offsets[i + 1]);
        }
    }

    /// For a zone whose offset is not fixed, of which there are a few hundred.
    public static Transitions of(ZoneId zone) {
        return KNOWN.computeIfAbsent(zone, Transitions::new);
    }

    public long offsetAtInstant(long instant) {
        return offsets[countUpTo(instants, instant)];
    }

    public long offsetAtLocalTime(long local) {
        return offsets[countUpTo(localTimes, local)];
    }

    /// What divides every offset that is in force during a period, and every instant in it at which one changes.
    public long commonStep(Range period) {
        long step = offsetAtInstant(period.min());
        for (int i = countUpTo(instants, period.min()); i < countUpTo(instants, period.max()); i++) {
            step = Micros.commonDivisor(step, Micros.commonDivisor(instants[i], offsets[i + 1]));
        }
        return step;
    }

    /// A binary search whose steps compile to conditional moves.
    private static int countUpTo(long[] sorted, long value) {
        int base = 0;
        for (int size = sorted.length; size > 1; size -= size >>> 1) {
            int middle = base + (size >>> 1);
            base = sorted[middle] <= value ? middle : base;
        }
        return sorted.length > 0 && sorted[base] <= value ? base + 1 : 0;
    }
}
