package dev.ingot.jmh.keys;

import dev.ingot.jmh.race.Dataset;
import dev.ingot.jmh.race.DuckDbStorage;
import dev.ingot.jmh.race.Race;
import dev.ingot.jmh.race.RaceCommand;
import dev.ingot.jmh.race.Report;
import dev.ingot.jmh.race.Trial;
import dev.ingot.jmh.report.MarkdownTable;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/// Races Ingot against DuckDB on loaded tables, once for each type of key and number of distinct keys.
@Command(name = "keys", description = "Times grouping and joining on random keys, on Ingot and DuckDB.")
public final class KeyComparison extends RaceCommand {
    enum Operation {
        GROUP,
        JOIN
    }

    @Option(names = "--keys", split = ",", paramLabel = "TYPE", description = "Some of ${COMPLETION-CANDIDATES}.")
    private List<KeyType> types = List.of(KeyType.BIGINT);

    @Option(names = "--distinct", split = ",", paramLabel = "N", description = "The numbers of distinct keys.")
    private List<Long> sizes = List.of(1_000L, 100_000L, 10_000_000L);

    @Option(names = "--operations", split = ",", paramLabel = "NAME", description = "Some of group, join.")
    private List<Operation> operations = List.of(Operation.values());

    @Option(names = "--rows", description = "The rows that are grouped, or that probe.")
    private long rows = 20_000_000;

    @Option(names = "--duckdb", description = DuckDbStorage.DESCRIPTION)
    private DuckDbStorage duckDb = DuckDbStorage.BEST;

    KeyComparison() {
        super(4, 3);
    }

    @Override
    protected List<Race> measure(PrintWriter out) {
        require(sizes.stream().allMatch(size -> size > 0 && size <= rows), "--distinct must be from 1 to --rows");
        out.printf(
                "Random keys, %s rows, loaded, %s threads, median of %s runs%n%n",
                MarkdownTable.count(rows), threads, runs);
        List<Race> races = new ArrayList<>();
        types.forEach(type -> sizes.forEach(distinct -> races.add(race(type, distinct))));
        new Report(races, out).printQueries("DuckDB");
        return races;
    }

    private Race race(KeyType type, long distinct) {
        Dataset dataset = type.dataset(data, rows, distinct);
        Race race = new Race(
                query -> "%s, %s, %s"
                        .formatted(
                                operations.get(query).name().toLowerCase(Locale.ROOT),
                                type,
                                MarkdownTable.count(distinct)),
                ingot(dataset.create("TABLE", dataset.tables())),
                duckDb.loading(dataset, dataset.tables(), threads));
        race.runInterleaved(Trial.rounds(
                warmUp,
                runs,
                IntStream.range(0, operations.size()).boxed().toList(),
                query -> operations.get(query) == Operation.GROUP ? type.grouping() : type.join()));
        return race;
    }
}
