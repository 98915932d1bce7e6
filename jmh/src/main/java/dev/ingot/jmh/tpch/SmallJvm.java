package dev.ingot.jmh.tpch;

import dev.ingot.jmh.race.Contender;
import dev.ingot.jmh.race.IngotContender;
import dev.ingot.jmh.race.Machine;
import dev.ingot.jmh.race.Trial;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// Ingot's runs in a JVM of their own with a heap of a given size, so that its resident memory is Ingot's alone.
final class SmallJvm implements Contender {

    private record Reply(Map<Trial, Outcome> outcomes, long peakResidentBytes) implements Serializable {}

    private record Request(Map<String, String> settings, List<String> statements, List<Trial> trials)
            implements Fork.Work<Reply> {
        @Override
        public Reply run() {
            Map<Trial, Outcome> outcomes = new HashMap<>();
            try (IngotContender ingot = IngotContender.running(statements, settings)) {
                trials.forEach(trial -> outcomes.put(trial, ingot.run(trial)));
            }
            return new Reply(outcomes, Machine.peakResidentBytes().orElse(0));
        }
    }

    private final Reply reply;

    /// Runs all `trials` at once.
    SmallJvm(int heapMegabytes, Map<String, String> settings, List<String> statements, List<Trial> trials) {
        reply = Fork.run(new Request(settings, statements, trials), "-Xmx" + heapMegabytes + "m");
    }

    @Override
    public Outcome run(Trial trial) {
        return Objects.requireNonNull(reply.outcomes().get(trial));
    }

    /// 0 where the system does not tell.
    long peakResidentBytes() {
        return reply.peakResidentBytes();
    }
}
