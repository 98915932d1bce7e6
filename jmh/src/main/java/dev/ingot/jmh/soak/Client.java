package dev.ingot.jmh.soak;

import dev.ingot.Engine;
import dev.ingot.IngotException;
import dev.ingot.Query;
import dev.ingot.QueryResult;
import dev.ingot.Session;
import dev.ingot.jmh.race.Dataset;
import dev.ingot.jmh.soak.Tally.Event;
import dev.ingot.runtime.exec.Alarm;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;

/// One user of a shared engine, who does one random thing after another.
final class Client {
    static final int INSERTED_ROWS = 20;

    private static final String ENDLESS = "SELECT max(hash(a.id, b.id)) FROM range(1000000000000) a, range(100) b";

    private record Mistake(String sqlState, String sql) {}

    private static final List<Mistake> MISTAKES = List.of(
            new Mistake("42601", "SELECT FROM WHERE ("),
            new Mistake("42703", "SELECT missing FROM in_parquet"),
            new Mistake("22012", "SELECT kind, sum(1 / (id - 900)) FROM in_csv GROUP BY kind"),
            new Mistake("22018", "CREATE TEMPORARY TABLE never AS SELECT CAST(name AS INT) AS n FROM in_json"),
            new Mistake("22012", "INSERT INTO events SELECT id DIV (id - 900), kind, amount, name FROM items"),
            new Mistake("42501", "SELECT * FROM '../outside.csv'"),
            new Mistake("54001", "SELECT " + "(".repeat(2000) + "1" + ")".repeat(2000)));

    /// Each needs more than the default memory limit.
    private static final List<String> LARGE = List.of(
            "SELECT id, repeat('x', 200) || id FROM range(300000) ORDER BY hash(id)",
            "SELECT repeat('x', 200) || id, count(*) FROM range(300000) GROUP BY 1",
            "SELECT max(length(a.s || b.s)) FROM (SELECT repeat('x', 200) || id AS s FROM range(300000)) a"
                    + " JOIN (SELECT repeat('x', 200) || id AS s FROM range(300000)) b USING (s)");

    private final Engine engine;
    private final Path output;
    private final Tally tally;
    private final SplittableRandom random;
    private final QueryShapes shapes;

    /// @param output a file that only this client writes
    Client(Engine engine, Path output, Tally tally, SplittableRandom random) {
        this.engine = engine;
        this.output = output;
        this.tally = tally;
        this.random = random;
        this.shapes = new QueryShapes(random);
    }

    /// Acts, at least once, until `System.nanoTime()` reaches `end`.
    void actUntil(long end) {
        try (Session session = engine.openSession()) {
            do {
                act(session);
            } while (System.nanoTime() - end < 0);
        }
    }

    private void act(Session session) {
        int choice = random.nextInt(2000);
        if (choice < 1) {
            spill(session, LARGE.get(random.nextInt(LARGE.size())));
        } else if (choice < 20) {
            run(Event.COPY, session.sql("COPY (SELECT * FROM items) TO " + Dataset.literal(output) + " (OVERWRITE)"));
        } else if (choice < 100) {
            cancel(session);
        } else if (choice < 200) {
            Mistake mistake = MISTAKES.get(random.nextInt(MISTAKES.size()));
            expect(Event.ERROR, mistake.sqlState(), mistake.sql(), () -> session.execute(mistake.sql()));
        } else if (choice < 300) {
            run(Event.INSERT, session.sql("INSERT INTO events SELECT * FROM items WHERE id < " + INSERTED_ROWS));
        } else {
            String shape = shapes.nextShape();
            if (run(Event.QUERY, session.sql(shapes.withLiterals(shape)))) {
                tally.addShape(shape);
            }
        }
    }

    private void spill(Session session, String sql) {
        expect(Event.QUERY, "", sql, () -> {
            if (session.sql("EXPLAIN ANALYZE " + sql).collect().toString().contains("spilled")) {
                tally.add(Event.SPILL);
            }
        });
    }

    /// Stops a query in one of the ways that there are.
    private void cancel(Session session) {
        Duration delay = Duration.ofMillis(1 + random.nextInt(20));
        switch (random.nextInt(4)) {
            case 0 -> {
                Query query = session.sql(ENDLESS);
                try (Alarm _ = new Alarm(delay, query::cancel)) {
                    expect(Event.CANCELLATION, "HY008", ENDLESS, query::execute);
                }
            }
            case 1 -> {
                session.set("timeout", delay.toMillis() + "ms");
                expect(Event.CANCELLATION, "HYT00", ENDLESS, () -> session.execute(ENDLESS));
                session.set("timeout", "0");
            }
            case 2 -> {
                String sql = "SELECT * FROM in_parquet, range(1000000000)";
                expect(Event.CANCELLATION, "", sql, () -> {
                    try (QueryResult unfinished = session.query(sql)) {
                        unfinished.loadNextBatch();
                    }
                });
            }
            default -> {
                try (Session abandoned = engine.openSession()) {
                    String sql = "SELECT * FROM in_csv ORDER BY name";
                    expect(Event.CANCELLATION, "", sql, () -> abandoned.query(sql));
                }
            }
        }
    }

    private boolean run(Event event, Query query) {
        return expect(event, "", query.text(), query::execute);
    }

    /// Says whether the work ended as it should. Any statement may find that others have taken the memory.
    ///
    /// @param sqlState empty for success
    private boolean expect(Event event, String sqlState, String sql, Runnable work) {
        String outcome = "";
        String report = "no error";
        try {
            work.run();
        } catch (IngotException failure) {
            outcome = failure.sqlState();
            report = failure.toString();
        }
        if (outcome.equals(sqlState)) {
            tally.add(event);
        } else if (outcome.equals("53200")) {
            tally.add(Event.OUT_OF_MEMORY);
        } else {
            tally.addFault(sql + "\n  gave " + report);
        }
        return outcome.equals(sqlState);
    }
}
