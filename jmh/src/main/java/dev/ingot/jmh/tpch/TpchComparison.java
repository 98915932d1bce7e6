package dev.ingot.jmh.tpch;

import dev.ingot.cli.tpch.TpchData;
import dev.ingot.jmh.race.Dataset;
import dev.ingot.jmh.race.DuckDbContender;
import dev.ingot.jmh.race.DuckDbStorage;
import dev.ingot.jmh.race.Entrant;
import dev.ingot.jmh.race.IngotContender;
import dev.ingot.jmh.race.Race;
import dev.ingot.jmh.race.Report;
import dev.ingot.jmh.race.Standing;
import dev.ingot.jmh.race.Trial;
import dev.ingot.jmh.report.BarChart;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.UUID;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/// Races Ingot against DuckDB on TPC-H.
@Command(name = "tpch", description = "Times TPC-H on Ingot and DuckDB, and compares their answers.")
public final class TpchComparison extends TpchSuite {
    @Option(names = "--workload", description = "One of ${COMPLETION-CANDIDATES}.")
    private Workload workload = Workload.LOADED;

    @Option(names = "--random", paramLabel = "SEED", description = "Draw new substitution parameters for each run.")
    private @Nullable Long seed;

    @Option(names = "--duckdb", description = DuckDbStorage.DESCRIPTION)
    private DuckDbStorage duckDb = DuckDbStorage.BEST;

    @Option(names = "--apart", description = "Run one engine after the other, when memory is short.")
    private boolean apart;

    @Option(
            names = "--memory-limit",
            paramLabel = "MB",
            description = "Limit both engines, and run Ingot in a JVM of its own. For the workload parquet.")
    private @Nullable Integer memoryLimit;

    @Option(names = "--heap", paramLabel = "MB", description = "The heap of that JVM.")
    private int heap = 512;

    @Option(names = "--chart", paramLabel = "FILE", description = "Write a bar chart of the ratios, as SVG.")
    private @Nullable Path chart;

    TpchComparison() {
        super(200, 7);
    }

    /// The planner runs once a query, so the JIT takes hundreds of rounds over it, and a core while it does. That
    /// matters less the longer a query takes.
    @Override
    protected int usualWarmUp() {
        boolean slow = workload == Workload.PARQUET || workload == Workload.FIRST_RUN;
        return Math.clamp((long) (warmUp / (slow ? 10 * scale : scale)), 3, warmUp);
    }

    @Override
    List<Race> race(PrintWriter out) throws IOException {
        if (chart != null) {
            require(duckDb != DuckDbStorage.NONE && workload != Workload.LOAD, "--chart needs queries timed on DuckDB");
            require(
                    !Files.isDirectory(chart)
                            && Files.isDirectory(chart.toAbsolutePath().resolveSibling("")),
                    "--chart must name a file in a folder that exists");
        }
        require(
                memoryLimit == null || (workload == Workload.PARQUET && memoryLimit > 0 && heap > 0),
                "--memory-limit needs --workload parquet, and positive sizes");
        out.printf("%s%n%n", heading(workload));
        List<Trial> trials =
                seed == null ? trials() : Trial.rounds(warmUp, runs, queries, new Parameters(seed, scale)::text);
        Race race = memoryLimit != null
                ? raceWithin(memoryLimit, trials, out)
                : workload == Workload.ARROW ? raceOnArrow(trials) : raceOnFiles(trials);
        Report report = new Report(List.of(race), out);
        if (workload != Workload.LOAD) {
            report.printQueries("DuckDB");
            report.printCompiledClasses();
        }
        report.printLoads();
        if (chart != null) {
            SequencedMap<String, Double> ratios = new LinkedHashMap<>();
            Standing.withMean(race.standings()).forEach(standing -> ratios.put(standing.name(), standing.ratio()));
            Files.writeString(chart, BarChart.svg("Speed relative to DuckDB: " + heading(workload), ratios));
        }
        return List.of(race);
    }

    private Race raceOnArrow(List<Trial> trials) {
        try (BufferAllocator allocator = new RootAllocator();
                TpchData tables = TpchData.generate(scale, allocator, _ -> {})) {
            Entrant ingot = new Entrant("Ingot", warmUp, () -> new IngotContender(settings, tables::register));
            return run(
                    ingot,
                    duckDb.opening(
                            () -> DuckDbContender.scanning(new ArrowStreams(tables.tables(), allocator), threads)),
                    trials);
        }
    }

    private Race raceWithin(int megabytes, List<Trial> trials, PrintWriter out) {
        String limit = megabytes + "MiB";
        settings.put("memory_limit", limit);
        List<String> views = dataset().create("VIEW", tables());
        SmallJvm ingot = new SmallJvm(heap, settings, views, trials);
        out.printf(
                "memory_limit = %s. With a heap of %s MiB, Ingot's peak resident memory was %s.%n%n",
                limit,
                heap,
                ingot.peakResidentBytes() == 0 ? "not measured" : (ingot.peakResidentBytes() >> 20) + " MiB");
        Path spill = Path.of(System.getProperty("java.io.tmpdir"), "duckdb-" + UUID.randomUUID());
        List<String> limited = new ArrayList<>(views);
        limited.add("SET memory_limit = '" + limit + "'; SET temp_directory = " + Dataset.literal(spill));
        return run(
                new Entrant("Ingot", warmUp, () -> ingot),
                duckDb.opening(() -> DuckDbContender.running(limited, threads)),
                trials);
    }

    private Race raceOnFiles(List<Trial> trials) {
        Dataset dataset = workload == Workload.SCRAMBLED ? TpchDatasets.scrambled(dataset()) : dataset();
        List<String> tables = workload == Workload.FIRST_RUN ? dataset.tables() : tables();
        List<String> statements = dataset.create(workload == Workload.PARQUET ? "VIEW" : "TABLE", tables);
        Entrant ingot = workload == Workload.FIRST_RUN
                ? new Entrant("Ingot", 0, () -> new FreshJvms(settings, statements, trials, warmUp))
                : ingot(statements);
        List<Entrant> peers = workload == Workload.PARQUET || workload == Workload.LOAD
                ? duckDb.opening(() -> DuckDbContender.running(statements, threads))
                : duckDb.loading(dataset, tables, threads);
        return run(ingot, peers, trials);
    }

    private Race run(Entrant ingot, List<Entrant> peers, List<Trial> trials) {
        Race race = new Race(TpchCourse.INSTANCE, ingot, peers);
        if (workload == Workload.LOAD) {
            // Each load starts in a new engine. One round of queries shows that the last stored the right rows.
            for (int run = 1; run < runs; run++) {
                race.runApart(List.of());
            }
            race.runApart(trials.stream().filter(trial -> trial.round() == 0).toList());
        } else if (apart) {
            race.runApart(trials);
        } else {
            race.runInterleaved(trials);
        }
        return race;
    }
}
