package dev.ingot.jmh.tpch;

import dev.ingot.cli.tpch.TpchQueries;
import dev.ingot.jmh.race.Dataset;
import dev.ingot.jmh.race.Entrant;
import dev.ingot.jmh.race.IngotContender;
import dev.ingot.jmh.race.Race;
import dev.ingot.jmh.race.RaceCommand;
import dev.ingot.jmh.race.Trial;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.IntStream;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;

/// The options and steps of every command that runs TPC-H.
abstract class TpchSuite extends RaceCommand {
    @Option(names = "--scale", description = "The scale factor.")
    double scale = 1;

    @Option(
            names = "--queries",
            split = ",",
            paramLabel = "N",
            description = "The queries to run, if not all.",
            showDefaultValue = Visibility.NEVER)
    List<Integer> queries = IntStream.rangeClosed(1, TpchQueries.COUNT).boxed().toList();

    TpchSuite(int warmUp, int runs) {
        super(warmUp, runs);
    }

    /// Runs the races, given valid options, and prints their figures.
    abstract List<Race> race(PrintWriter out) throws IOException;

    @Override
    protected final List<Race> measure(PrintWriter out) throws IOException {
        require(scale > 0, "--scale must be positive");
        require(
                queries.stream().allMatch(query -> query >= 1 && query <= TpchQueries.COUNT),
                "queries are numbered from 1 to " + TpchQueries.COUNT);
        queries = queries.stream().distinct().toList();
        return race(out);
    }

    String heading(Object workload) {
        return "TPC-H, scale %s, %s, %s threads, median of %s runs".formatted(scale, workload, threads, runs);
    }

    Dataset dataset() {
        return TpchDatasets.standard(data, scale);
    }

    List<Trial> trials() {
        return Trial.rounds(warmUp, runs, queries, TpchQueries::text);
    }

    /// The tables that the chosen queries read.
    List<String> tables() {
        return TableNames.readBy(Trial.rounds(0, 1, queries, TpchQueries::text));
    }

    /// An engine that holds the tables, for variants to share.
    IngotContender load() {
        return IngotContender.running(dataset().create("TABLE", tables()), settings);
    }

    Race raceVariants(Entrant usual, List<Entrant> others) {
        Race race = new Race(TpchCourse.INSTANCE, usual, others);
        race.runRotating(trials());
        return race;
    }
}
