package dev.ingot.jmh.race;

import dev.ingot.Query;
import dev.ingot.Session;
import dev.ingot.engine.Outcome;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;

/// One way of running queries on an engine that others share: with settings of its own, or with the text rewritten.
public final class Variant implements Contender {
    public static final Duration NO_LIMIT = Duration.ofDays(1);

    private final IngotContender ingot;
    private final Session session;
    private final UnaryOperator<String> rewrite;
    private final Duration limit;

    /// The engine as it is.
    public Variant(IngotContender ingot) {
        this(ingot, Map.of(), sql -> sql, NO_LIMIT);
    }

    /// A variant whose runs are cancelled once they have taken `limit`.
    public Variant(IngotContender ingot, Map<String, String> settings, UnaryOperator<String> rewrite, Duration limit) {
        this.ingot = ingot;
        this.session = ingot.openSession(settings);
        this.rewrite = rewrite;
        this.limit = limit;
    }

    /// An entrant that takes part in every round.
    public Entrant named(String name) {
        return new Entrant(name, Integer.MAX_VALUE, () -> this);
    }

    public String physicalPlan(String sql) {
        return session.sql(rewrite.apply(sql)).physicalPlan();
    }

    @Override
    public Outcome run(Trial trial) {
        Query query = session.sql(rewrite.apply(trial.sql()));
        // Cancelling a query that has ended does nothing.
        CompletableFuture.delayedExecutor(limit.toMillis(), TimeUnit.MILLISECONDS)
                .execute(query::cancel);
        return ingot.time(query);
    }
}
