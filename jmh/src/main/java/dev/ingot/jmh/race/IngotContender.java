package dev.ingot.jmh.race;

import dev.ingot.Engine;
import dev.ingot.IngotException;
import dev.ingot.Query;
import dev.ingot.Session;
import dev.ingot.cli.tpch.Answer;
import dev.ingot.engine.Outcome;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/// Ingot in this JVM, through its public API.
public final class IngotContender implements Contender {
    private static final String CANCELLED = "HY008";

    private final Engine engine;
    private final Session session;
    private final Load load;

    /// Opens an engine, and times `setUp`, which makes the tables ready.
    public IngotContender(Map<String, String> settings, Consumer<Session> setUp) {
        Engine.Builder builder = Engine.builder();
        settings.forEach(builder::set);
        engine = builder.open();
        session = engine.openSession();
        long start = System.nanoTime();
        setUp.accept(session);
        load = new Load(System.nanoTime() - start, engine.memoryInUse());
    }

    public static IngotContender running(List<String> statements, Map<String, String> settings) {
        return new IngotContender(settings, session -> statements.forEach(session::execute));
    }

    @Override
    public Outcome run(Trial trial) {
        return time(session.sql(trial.sql()));
    }

    Outcome time(Query query) {
        long compiledBefore = engine.compiledClasses();
        try {
            long start = System.nanoTime();
            Answer answer = Answer.of(query);
            return new Finished(System.nanoTime() - start, answer.rows(), engine.compiledClasses() - compiledBefore);
        } catch (IngotException failure) {
            return failure.sqlState().equals(CANCELLED)
                    ? new Stopped()
                    : new Failed(String.valueOf(failure.getMessage()));
        }
    }

    /// Another session over the same tables and compiled code. It closes with this contender.
    public Session openSession(Map<String, String> settings) {
        Session other = engine.openSession();
        settings.forEach(other::set);
        return other;
    }

    public void clearCodeCache() {
        engine.clearCodeCache();
    }

    @Override
    public Load load() {
        return load;
    }

    @Override
    public void close() {
        engine.close();
    }
}
