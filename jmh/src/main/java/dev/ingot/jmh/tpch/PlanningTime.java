package dev.ingot.jmh.tpch;

import dev.ingot.IngotException;
import dev.ingot.Session;
import dev.ingot.engine.Outcome;
import dev.ingot.jmh.optimizer.JoinGraph;
import dev.ingot.jmh.race.Contender;
import dev.ingot.jmh.race.DuckDbStorage;
import dev.ingot.jmh.race.Entrant;
import dev.ingot.jmh.race.IngotContender;
import dev.ingot.jmh.race.Race;
import dev.ingot.jmh.race.Standing;
import dev.ingot.jmh.race.Trial;
import dev.ingot.jmh.report.MarkdownTable;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/// Races Ingot's parsing and planning against DuckDB's whole run, and then plans joins of many tables.
@Command(name = "planning", description = "Times the planning of TPC-H, and of joins of many tables.")
public final class PlanningTime extends TpchSuite {
    /// One such plan is as much work for the JIT as many rounds of a TPC-H query.
    private static final int WIDE_WARM_UP = 20;

    @Option(names = "--tables", description = "The tables of the chain, star and clique.")
    private int wideTables = 30;

    @Option(names = "--duckdb", description = DuckDbStorage.DESCRIPTION)
    private DuckDbStorage duckDb = DuckDbStorage.BEST;

    PlanningTime() {
        super(500, 5);
    }

    @Override
    List<Race> race(PrintWriter out) {
        require(wideTables > 1, "--tables must be at least 2");
        out.printf("%s%n%n", heading("planning"));
        return List.of(planTpch(out), planWideJoins(out));
    }

    private Race planTpch(PrintWriter out) {
        Race race = new Race(
                TpchCourse.INSTANCE,
                planner(dataset().create("TABLE", tables())),
                duckDb.loading(dataset(), tables(), threads));
        race.runInterleaved(trials());
        MarkdownTable table = new MarkdownTable("Query", "Ingot's planning ms", "DuckDB's run ms", "Share");
        for (Standing standing : Standing.withMean(race.standings())) {
            table.add(
                    standing.name(),
                    standing.ingotMillis(),
                    standing.bestPeerMillis(),
                    MarkdownTable.percent(1 / standing.ratio()));
        }
        table.print(out);
        return race;
    }

    private Race planWideJoins(PrintWriter out) {
        List<JoinGraph> graphs = List.of(JoinGraph.values());
        Race race =
                new Race(query -> graphs.get(query).title(), planner(JoinGraph.createTables(wideTables)), List.of());
        race.runInterleaved(Trial.rounds(
                Math.min(warmUp, WIDE_WARM_UP),
                runs,
                IntStream.range(0, graphs.size()).boxed().toList(),
                query -> graphs.get(query).query(wideTables)));
        MarkdownTable table = new MarkdownTable("Join of " + wideTables + " tables", "Planning ms");
        race.standings().forEach(standing -> table.add(standing.name(), standing.ingotMillis()));
        table.print(out);
        return race;
    }

    private Entrant planner(List<String> statements) {
        return new Entrant("Ingot", warmUp, () -> new Planner(IngotContender.running(statements, settings)));
    }

    /// Ingot as far as the physical plan. The public API gives that as text, so printing it is timed too.
    private static final class Planner implements Contender {
        private final IngotContender ingot;
        private final Session session;

        Planner(IngotContender ingot) {
            this.ingot = ingot;
            session = ingot.openSession(Map.of());
        }

        @Override
        public Outcome run(Trial trial) {
            try {
                long start = System.nanoTime();
                session.sql(trial.sql()).physicalPlan();
                return new Planned(System.nanoTime() - start);
            } catch (IngotException failure) {
                return new Failed(String.valueOf(failure.getMessage()));
            }
        }

        @Override
        public void close() {
            ingot.close();
        }
    }
}
