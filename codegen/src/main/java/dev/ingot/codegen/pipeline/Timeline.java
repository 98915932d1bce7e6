package dev.ingot.codegen.pipeline;

import dev.ingot.codegen.Interval;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/// When each thread ran one pipeline. Every query keeps this, so a step costs only a look-up and a comparison, and
/// pauses too short to be seen are bridged, which keeps the record small however long the pipeline runs.
final class Timeline {
    private static final long SHORTEST_PAUSE_NANOS = 20_000;

    /// A pause counts only if it is at least this fraction of the time since the thread began on the pipeline.
    private static final int RESOLUTION = 256;

    private final Map<Thread, Track> tracks = new ConcurrentHashMap<>();

    /// Notes that this thread worked from `start` to `end`.
    void add(long start, long end) {
        Track track = tracks.get(Thread.currentThread());
        if (track == null) {
            tracks.put(Thread.currentThread(), new Track(start, end));
        } else {
            track.add(start, end);
        }
    }

    List<Interval> intervals() {
        return tracks.values().stream()
                .flatMap(track -> track.intervals().stream())
                .toList();
    }

    private static final class Track {
        private final Thread thread = Thread.currentThread();
        private final List<Interval> earlier = new ArrayList<>();
        private final long began;
        private long latestStart;
        private long latestEnd;

        Track(long start, long end) {
            began = start;
            latestStart = start;
            latestEnd = end;
        }

        synchronized void add(long start, long end) {
            if (start - latestEnd > Math.max(SHORTEST_PAUSE_NANOS, (start - began) / RESOLUTION)) {
                earlier.add(latest());
                latestStart = start;
            }
            latestEnd = end;
        }

        synchronized List<Interval> intervals() {
            return Stream.concat(earlier.stream(), Stream.of(latest())).toList();
        }

        private Interval latest() {
            return new Interval(Interval.Kind.RUN, thread.threadId(), thread.getName(), latestStart, latestEnd);
        }
    }
}
