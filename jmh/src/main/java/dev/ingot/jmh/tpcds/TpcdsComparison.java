package dev.ingot.jmh.tpcds;

import dev.ingot.cli.tpcds.TpcdsQueries;
import dev.ingot.jmh.race.Dataset;
import dev.ingot.jmh.race.DuckDbStorage;
import dev.ingot.jmh.race.Race;
import dev.ingot.jmh.race.RaceCommand;
import dev.ingot.jmh.race.Report;
import dev.ingot.jmh.race.Trial;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;

/// Races Ingot against DuckDB on loaded TPC-DS.
@Command(name = "tpcds", description = "Times TPC-DS on Ingot and DuckDB, and compares their answers.")
public final class TpcdsComparison extends RaceCommand {
    @Option(names = "--scale", description = "The scale factor.")
    private double scale = 1;

    @Option(
            names = "--queries",
            split = ",",
            paramLabel = "NAME",
            description = "The queries to run, such as Q14a, if not all.",
            showDefaultValue = Visibility.NEVER)
    private List<String> queries = TpcdsQueries.NAMES;

    @Option(names = "--duckdb", description = DuckDbStorage.DESCRIPTION)
    private DuckDbStorage duckDb = DuckDbStorage.BEST;

    TpcdsComparison() {
        super(50, 5);
    }

    @Override
    protected List<Race> measure(PrintWriter out) {
        require(scale > 0, "--scale must be positive");
        require(
                TpcdsQueries.NAMES.containsAll(queries),
                "queries are named Q1 to Q99, with a or b for 14, 23, 24 and 39");
        out.printf("TPC-DS, scale %s, loaded, %s threads, median of %s runs%n%n", scale, threads, runs);
        Dataset dataset = TpcdsDataset.of(data, scale);
        Race race = new Race(
                TpcdsCourse.INSTANCE,
                ingot(dataset.create("TABLE", dataset.tables())),
                duckDb.loading(dataset, dataset.tables(), threads));
        race.runInterleaved(Trial.rounds(
                warmUp,
                runs,
                queries.stream().distinct().map(TpcdsQueries.NAMES::indexOf).toList(),
                query -> TpcdsQueries.text(TpcdsQueries.NAMES.get(query))));
        Report report = new Report(List.of(race), out);
        report.printQueries("DuckDB");
        report.printCompiledClasses();
        report.printLoads();
        return List.of(race);
    }
}
