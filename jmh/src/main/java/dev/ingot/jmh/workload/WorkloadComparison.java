package dev.ingot.jmh.workload;

import dev.ingot.jmh.race.Dataset;
import dev.ingot.jmh.race.DuckDbStorage;
import dev.ingot.jmh.race.Race;
import dev.ingot.jmh.race.RaceCommand;
import dev.ingot.jmh.race.Report;
import dev.ingot.jmh.race.Trial;
import dev.ingot.jmh.report.MarkdownTable;
import java.io.PrintWriter;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;

/// Races Ingot against DuckDB on the loaded tables and the queries of a [Script].
public abstract class WorkloadComparison extends RaceCommand {
    private static final long FEWEST_ROWS = 1000;

    @Command(name = "ssb", description = "Times the Star Schema Benchmark, on Ingot and DuckDB.")
    public static final class StarSchema extends WorkloadComparison {
        StarSchema() {
            super("star-schema", 6_000_000, 200);
        }
    }

    @Command(name = "h2o", description = "Times group-bys and joins like H2O's db-benchmark, on Ingot and DuckDB.")
    public static final class GroupsAndJoins extends WorkloadComparison {
        GroupsAndJoins() {
            super("groups-and-joins", 10_000_000, 10);
        }
    }

    @Command(name = "weblog", description = "Times queries of a wide web log like ClickBench's, on Ingot and DuckDB.")
    public static final class WebLog extends WorkloadComparison {
        WebLog() {
            super("web-log", 5_000_000, 20);
        }
    }

    @Command(name = "sorts", description = "Times full sorts, on Ingot and DuckDB.")
    public static final class Sorts extends WorkloadComparison {
        Sorts() {
            super("sorts", 10_000_000, 3);
        }
    }

    private final String resource;

    @Option(names = "--rows", description = "The rows of the largest table.")
    private long rows;

    @Option(
            names = "--queries",
            split = ",",
            paramLabel = "N",
            description = "Some of the queries, counted from 1.",
            showDefaultValue = Visibility.NEVER)
    private List<Integer> chosen = List.of();

    @Option(names = "--duckdb", description = DuckDbStorage.DESCRIPTION)
    private DuckDbStorage duckDb = DuckDbStorage.BEST;

    private WorkloadComparison(String resource, long rows, int warmUp) {
        super(warmUp, 3);
        this.resource = resource;
        this.rows = rows;
    }

    @Override
    protected final List<Race> measure(PrintWriter out) {
        require(rows >= FEWEST_ROWS, "--rows must be at least " + FEWEST_ROWS);
        Script script = Script.read(resource, rows);
        int count = script.queries().size();
        require(
                chosen.stream().allMatch(query -> query >= 1 && query <= count),
                "--queries must be from 1 to " + count);
        out.printf(
                "Workload %s, %s rows, loaded, %s threads, median of %s runs%n%n",
                resource, MarkdownTable.count(rows), threads, runs);
        Dataset dataset = script.dataset(data);
        IntFunction<Script.Query> queries = query -> script.queries().get(query - 1);
        Race race = new Race(
                query -> query + " " + queries.apply(query).name(),
                ingot(dataset.create("TABLE", dataset.tables())),
                duckDb.loading(dataset, dataset.tables(), threads));
        race.runInterleaved(Trial.rounds(
                warmUp,
                runs,
                chosen.isEmpty() ? IntStream.rangeClosed(1, count).boxed().toList() : chosen,
                (round, query) -> new Trial(
                        round,
                        query,
                        queries.apply(query).sql(),
                        queries.apply(query).duckDbSql())));
        new Report(List.of(race), out).printQueries("DuckDB");
        return List.of(race);
    }
}
