package dev.ingot.jmh.soak;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/// What the clients have done, in memory that does not grow. Thread-safe.
final class Tally {
    enum Event {
        QUERY,
        INSERT,
        COPY,
        ERROR,
        CANCELLATION,
        SPILL,
        OUT_OF_MEMORY
    }

    private static final int SHAPE_BITS = 1 << 25;
    private static final int KEPT_FAULTS = 10;

    /// Shapes whose hashes collide count once, so the count is never too high.
    private final BitSet shapes = new BitSet(SHAPE_BITS);

    private final Map<Event, Long> events = new EnumMap<>(Event.class);
    private final List<String> faults = new ArrayList<>();

    synchronized void addShape(String shape) {
        shapes.set(Math.floorMod(shape.hashCode(), SHAPE_BITS));
    }

    synchronized int shapes() {
        return shapes.cardinality();
    }

    synchronized void add(Event event) {
        events.merge(event, 1L, Long::sum);
    }

    synchronized long count(Event event) {
        return events.getOrDefault(event, 0L);
    }

    synchronized void addFault(String fault) {
        if (faults.size() < KEPT_FAULTS) {
            faults.add(fault);
        }
    }

    synchronized List<String> faults() {
        return List.copyOf(faults);
    }
}
