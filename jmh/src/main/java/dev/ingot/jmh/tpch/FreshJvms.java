package dev.ingot.jmh.tpch;

import dev.ingot.cli.tpch.TpchQueries;
import dev.ingot.engine.Outcome;
import dev.ingot.jmh.race.Contender;
import dev.ingot.jmh.race.IngotContender;
import dev.ingot.jmh.race.Trial;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// Ingot's first runs. For each round, one new JVM warms up on the even queries and then runs each odd one once, with
/// an empty code cache; a second does the reverse.
final class FreshJvms implements Contender {
    private static final int RECOMPILING_ROUNDS = 4;

    private record Request(Map<String, String> settings, List<String> statements, List<Trial> warmUp, List<Trial> timed)
            implements Fork.Work<Reply> {
        @Override
        public Reply run() {
            try (IngotContender ingot = IngotContender.running(statements, settings)) {
                for (Trial trial : warmUp) {
                    // A JVM that sees many shapes of query has a warm compiler too.
                    if (trial.round() % RECOMPILING_ROUNDS == 0) {
                        ingot.clearCodeCache();
                    }
                    ingot.run(trial);
                }
                Map<Trial, Outcome> outcomes = new HashMap<>();
                for (Trial trial : timed) {
                    ingot.clearCodeCache();
                    outcomes.put(trial, ingot.run(trial));
                }
                return new Reply(ingot.load().nanos(), ingot.load().bytes(), outcomes);
            }
        }
    }

    private record Reply(long loadNanos, long loadBytes, Map<Trial, Outcome> outcomes) implements Serializable {}

    private final Map<String, String> settings;
    private final List<String> statements;
    private final List<Trial> trials;
    private final int warmUpRounds;
    private final Map<Trial, Outcome> outcomes = new HashMap<>();
    private Load load = Load.NONE;

    /// Prepares for `trials`, in JVMs that first run `statements` to load every table.
    FreshJvms(Map<String, String> settings, List<String> statements, List<Trial> trials, int warmUpRounds) {
        this.settings = settings;
        this.statements = statements;
        this.trials = trials;
        this.warmUpRounds = warmUpRounds;
    }

    @Override
    public Outcome run(Trial trial) {
        if (!outcomes.containsKey(trial)) {
            int parity = trial.query() % 2;
            List<Trial> warmUp = new ArrayList<>();
            for (int round = -warmUpRounds; round < 0; round++) {
                for (int query = parity + 1; query <= TpchQueries.COUNT; query += 2) {
                    warmUp.add(new Trial(round, query, TpchQueries.text(query)));
                }
            }
            List<Trial> timed = trials.stream()
                    .filter(other -> other.round() == trial.round() && other.query() % 2 == parity)
                    .toList();
            Reply reply = Fork.run(new Request(settings, statements, warmUp, timed));
            load = new Load(reply.loadNanos(), reply.loadBytes());
            outcomes.putAll(reply.outcomes());
        }
        return Objects.requireNonNull(outcomes.remove(trial));
    }

    @Override
    public Load load() {
        return load;
    }
}
