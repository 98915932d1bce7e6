package dev.ingot.jmh.tpch;

import dev.ingot.Engine;
import dev.ingot.IngotException;
import dev.ingot.Session;
import dev.ingot.cli.tpch.Answer;
import dev.ingot.engine.Outcome;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/// Ingot in this JVM, through its public API.
final class IngotContender implements Contender {
    private final Engine engine;
    private final Session session;
    private final Load load;

    /// Opens an engine, and times `setUp`, which makes the tables ready.
    IngotContender(Map<String, String> settings, Consumer<Session> setUp) {
        Engine.Builder builder = Engine.builder();
        settings.forEach(builder::set);
        engine = builder.open();
        session = engine.openSession();
        long start = System.nanoTime();
        setUp.accept(session);
        load = new Load(System.nanoTime() - start, engine.memoryInUse());
    }

    static IngotContender running(List<String> statements, Map<String, String> settings) {
        return new IngotContender(settings, session -> statements.forEach(session::execute));
    }

    @Override
    public Outcome run(Trial trial) {
        try {
            long start = System.nanoTime();
            Answer answer = Answer.of(session, trial.sql());
            return new Finished(System.nanoTime() - start, answer.rows());
        } catch (IngotException failure) {
            return new Failed(String.valueOf(failure.getMessage()));
        }
    }

    void clearCodeCache() {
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
