package dev.ingot.jmh.sweep;

import dev.ingot.IngotException;
import dev.ingot.Session;
import dev.ingot.jmh.race.Contender;
import dev.ingot.jmh.race.DuckDbContender;
import dev.ingot.jmh.race.Entrant;
import dev.ingot.jmh.race.Race;
import dev.ingot.jmh.race.RaceCommand;
import dev.ingot.jmh.race.Trial;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/// Gives each of the [Cases] a race of its own, on one table after another, and prints a [Ranking].
@Command(name = "sweep", description = "Times every operator and function on each type, on Ingot and DuckDB.")
public final class Sweep extends RaceCommand {
    /// A case may lose only because the JIT was busy with other code, so it runs again after this many warm-ups.
    private static final int PATIENCE = 5;

    enum Nulls {
        WITHOUT,
        WITH
    }

    @Option(names = "--parts", split = ",", paramLabel = "PART", description = "Some of ${COMPLETION-CANDIDATES}.")
    private List<Part> parts = List.of(Part.values());

    @Option(names = "--match", paramLabel = "REGEX", description = "Only the cases whose names contain a match.")
    private Pattern match = Pattern.compile("");

    @Option(names = "--types", split = ",", paramLabel = "TYPE", description = "Some of the types.")
    private List<Sample> samples = List.of(Sample.values());

    @Option(names = "--rows", split = ",", paramLabel = "N", description = "The sizes of the table.")
    private List<Long> sizes = List.of(1_000L, 10_000_000L);

    @Option(names = "--nulls", split = ",", paramLabel = "WHICH", description = "With a tenth NULL, or without.")
    private List<Nulls> nulls = List.of(Nulls.values());

    @Option(names = "--through", split = ",", paramLabel = "NAME", description = "Some of ${COMPLETION-CANDIDATES}.")
    private List<Client> clients = List.of(Client.SQL);

    @Option(names = "--warmup-millis", description = "Ends a case's warm-up early once it has taken this long.")
    private long warmUpMillis = 500;

    @Option(names = "--worst", description = "How many cases to print.")
    private int shown = 40;

    Sweep() {
        super(2000, 3);
    }

    @Override
    protected List<Race> measure(PrintWriter out) {
        require(
                sizes.stream().allMatch(size -> size > 0) && shown >= 0,
                "--rows must be positive, and --worst not negative");
        Properties properties = new Properties();
        properties.putAll(settings);
        List<Race> races = new ArrayList<>();
        try (Connection ingot = DriverManager.getConnection("jdbc:ingot:", properties);
                Contender duckDb = DuckDbContender.running(List.of(), threads)) {
            Cases cases = Cases.of(functions(duckDb));
            List<Case> chosen = cases.all().stream()
                    .filter(each -> parts.contains(each.part()) && samples.contains(each.sample()))
                    .filter(each -> match.matcher(each.name()).find())
                    .toList();
            require(!chosen.isEmpty(), "no case fits --parts, --types and --match");
            out.printf("Sweep of %s cases, loaded, %s threads, median of %s runs%n%n", chosen.size(), threads, runs);
            for (long rows : sizes) {
                List<Race> ofSize = new ArrayList<>();
                for (Sample sample : samples) {
                    List<Case> ofSample = chosen.stream()
                            .filter(each -> each.sample() == sample)
                            .toList();
                    for (Nulls which : ofSample.isEmpty() ? List.<Nulls>of() : nulls) {
                        ingot.unwrap(Session.class).execute(sample.ingotTable(rows, which == Nulls.WITH));
                        finish(duckDb, sample.duckDbTable(rows, which == Nulls.WITH));
                        for (Case each : ofSample) {
                            for (Client client : clients) {
                                Race race = race(each, which, client, ingot, duckDb, 1);
                                ofSize.add(isLost(race) ? race(each, which, client, ingot, duckDb, PATIENCE) : race);
                            }
                        }
                    }
                }
                new Ranking(
                                ofSize.stream()
                                        .flatMap(race -> race.standings().stream())
                                        .toList(),
                                rows)
                        .print(out, shown);
                races.addAll(ofSize);
            }
            out.printf(
                    "Functions that are not swept: %s.%n",
                    cases.unswept().isEmpty() ? "none" : String.join(", ", cases.unswept()));
        } catch (SQLException failure) {
            throw new IllegalStateException(failure.getMessage(), failure);
        }
        return races;
    }

    private static boolean isLost(Race race) {
        return race.standings().stream().anyMatch(standing -> standing.ratio() < Ranking.TARGET);
    }

    @SuppressWarnings("UnnecessaryMethodReference") // It leaves out `close`.
    private Race race(Case timed, Nulls which, Client client, Connection ingot, Contender duckDb, int warmUps)
            throws SQLException {
        Case.Checksum checksum = timed.checksum(resultType(ingot.unwrap(Session.class), timed));
        Contender ours = _ -> client.time(ingot, timed.query(), checksum.ingot());
        String sql = Client.reducing(timed.query(), checksum.ingot());
        String theirs = Client.reducing(timed.duckDbQuery().orElse(""), checksum.duckDb());
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(warmUps * warmUpMillis);
        for (int round = 0; round < warmUps * warmUp && System.nanoTime() < deadline; round++) {
            ours.run(new Trial(-1, 0, sql));
        }
        String name = timed.name() + ", " + timed.sample().name().toLowerCase(Locale.ROOT)
                + (which == Nulls.WITH ? " with NULLs" : "") + (client == Client.SQL ? "" : ", by " + client);
        // A race closes its contenders, and DuckDB's has more to run.
        List<Entrant> peers =
                timed.duckDbQuery().isEmpty() ? List.of() : List.of(new Entrant("DuckDB", 0, () -> duckDb::run));
        Race race = new Race(_ -> name, new Entrant("Ingot", 0, () -> ours), peers);
        race.runInterleaved(Trial.rounds(0, runs, List.of(0), (round, query) -> new Trial(round, query, sql, theirs)));
        return race;
    }

    /// A query that is refused has none, and its race then reports why.
    private static String resultType(Session session, Case timed) {
        try {
            return session.dataFrame(timed.query())
                    .select("v")
                    .columns()
                    .getFirst()
                    .type();
        } catch (IngotException _) {
            return "";
        }
    }

    private static Set<String> functions(Contender duckDb) {
        return finish(duckDb, "SELECT DISTINCT function_name FROM duckdb_functions()").rows().stream()
                .map(row -> String.valueOf(row.getFirst()))
                .collect(Collectors.toSet());
    }

    private static Contender.Finished finish(Contender duckDb, String sql) {
        Contender.Outcome outcome = duckDb.run(new Trial(0, 0, sql));
        if (outcome instanceof Contender.Finished finished) {
            return finished;
        }
        throw new IllegalStateException(sql + ": " + outcome);
    }
}
