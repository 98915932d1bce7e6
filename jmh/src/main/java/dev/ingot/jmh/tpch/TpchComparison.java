package dev.ingot.jmh.tpch;

import dev.ingot.cli.tpch.TpchData;
import dev.ingot.cli.tpch.TpchQueries;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/// The command that races Ingot against DuckDB on TPC-H. It exits with 1 if a query fails or the answers differ.
@Command(
        name = "benchmark tpch",
        description = "Times TPC-H on Ingot and DuckDB, and compares their answers.",
        showDefaultValues = true,
        sortOptions = false)
public final class TpchComparison implements Callable<Integer> {
    /// DuckDB has no JIT to wait for: these fill its buffers.
    private static final int DUCKDB_WARM_UP_ROUNDS = 2;

    /// Which storage DuckDB runs on when tables are loaded.
    enum Peer {
        BEST,
        MEMORY,
        FILE,
        NONE
    }

    @Option(names = "--scale", description = "The scale factor.")
    private double scale = 1;

    @Option(names = "--threads", description = "The threads of each engine.")
    private int threads = Runtime.getRuntime().availableProcessors();

    @Option(names = "--workload", description = "One of ${COMPLETION-CANDIDATES}.")
    private Workload workload = Workload.LOADED;

    @Option(
            names = "--queries",
            split = ",",
            paramLabel = "N",
            description = "The queries to run, if not all.",
            showDefaultValue = CommandLine.Help.Visibility.NEVER)
    private List<Integer> queries =
            IntStream.rangeClosed(1, TpchQueries.COUNT).boxed().toList();

    @Option(names = "--runs", description = "The timed runs of each query.")
    private int runs = 5;

    @Option(names = "--warmup", description = "The untimed runs of each query.")
    private int warmUp = 10;

    @Option(names = "--random", paramLabel = "SEED", description = "Draw new substitution parameters for each run.")
    private @Nullable Long seed;

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "A setting of Ingot's.",
            showDefaultValue = CommandLine.Help.Visibility.NEVER)
    private Map<String, String> settings = new LinkedHashMap<>();

    @Option(
            names = "--duckdb",
            description = "DuckDB's storage: memory, file, the best of both for each query, or none for Ingot alone.")
    private Peer peer = Peer.BEST;

    @Option(names = "--apart", description = "Run one engine after the other, when memory is short.")
    private boolean apart;

    @Option(names = "--data", paramLabel = "FOLDER", description = "Where generated files are kept.")
    private Path data = Dataset.defaultRoot();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    @Spec
    private @Nullable CommandSpec spec;

    public static void main(String[] arguments) {
        System.exit(commandLine().execute(arguments));
    }

    static CommandLine commandLine() {
        return new CommandLine(new TpchComparison()).setCaseInsensitiveEnumValuesAllowed(true);
    }

    @Override
    public Integer call() {
        CommandLine command = Objects.requireNonNull(spec).commandLine();
        if (!(scale > 0) || threads < 1 || runs < 1 || warmUp < 0) {
            throw new ParameterException(
                    command, "--scale, --threads and --runs must be positive, and --warmup not negative");
        }
        if (!queries.stream().allMatch(query -> query >= 1 && query <= TpchQueries.COUNT)) {
            throw new ParameterException(command, "queries are numbered from 1 to " + TpchQueries.COUNT);
        }
        queries = queries.stream().distinct().toList();
        settings.put("threads", Integer.toString(threads));
        command.getOut()
                .printf("TPC-H, scale %s, %s, %d threads, median of %d runs%n%n", scale, workload, threads, runs);
        Race race = workload == Workload.ARROW ? raceOnArrow() : raceOnFiles();
        Report report = new Report(race, command.getOut());
        if (workload != Workload.LOAD) {
            report.printQueries(queries);
        }
        report.printLoads();
        report.printFaults();
        command.getOut().flush();
        return race.faults().isEmpty() ? 0 : 1;
    }

    private Race raceOnArrow() {
        try (BufferAllocator allocator = new RootAllocator();
                TpchData tables = TpchData.generate(scale, allocator, _ -> {})) {
            Entrant ingot = new Entrant("Ingot", warmUp, () -> new IngotContender(settings, tables::register));
            Entrant duckDb = duckDb(
                    "DuckDB", () -> DuckDbContender.scanning(new ArrowStreams(tables.tables(), allocator), threads));
            return run(new Race(ingot, peer == Peer.NONE ? List.of() : List.of(duckDb)), trials());
        }
    }

    private Race raceOnFiles() {
        Dataset standard = Dataset.standard(data, scale);
        Dataset dataset = workload == Workload.SCRAMBLED ? standard.scrambled() : standard;
        List<Trial> trials = trials();
        List<String> tables = workload == Workload.FIRST_RUN ? Dataset.TABLES : Trial.tablesOf(trials);
        List<String> statements = tables.stream()
                .map(table -> dataset.create(workload == Workload.PARQUET ? "VIEW" : "TABLE", table))
                .toList();
        Entrant ingot = workload == Workload.FIRST_RUN
                ? new Entrant("Ingot", 0, () -> new FreshJvms(settings, statements, trials, warmUp))
                : new Entrant("Ingot", warmUp, () -> IngotContender.running(statements, settings));
        List<Entrant> peers = new ArrayList<>();
        boolean stored = workload != Workload.PARQUET && workload != Workload.LOAD;
        if (peer != Peer.NONE && !(stored && peer == Peer.FILE)) {
            peers.add(duckDb(stored ? "DuckDB memory" : "DuckDB", () -> DuckDbContender.running(statements, threads)));
        }
        if (stored && (peer == Peer.BEST || peer == Peer.FILE)) {
            Path file = dataset.checkpointed();
            peers.add(duckDb("DuckDB file", () -> DuckDbContender.opening(file, threads)));
        }
        return run(new Race(ingot, peers), trials);
    }

    private Entrant duckDb(String name, Supplier<Contender> opener) {
        return new Entrant(name, Math.min(warmUp, DUCKDB_WARM_UP_ROUNDS), opener);
    }

    private Race run(Race race, List<Trial> trials) {
        if (workload == Workload.LOAD) {
            // Each load starts in a new engine. One round of queries shows that the last stored the right rows.
            for (int run = 1; run <= runs; run++) {
                race.runApart(
                        run < runs
                                ? List.of()
                                : trials.stream()
                                        .filter(trial -> trial.round() == 0)
                                        .toList());
            }
        } else if (apart) {
            race.runApart(trials);
        } else {
            race.runInterleaved(trials);
        }
        return race;
    }

    /// Round by round, so that the JIT has seen every query before any is timed.
    private List<Trial> trials() {
        IntFunction<String> texts = seed == null ? TpchQueries::text : new Parameters(seed, scale)::text;
        List<Trial> trials = new ArrayList<>();
        for (int round = -warmUp; round < runs; round++) {
            for (int query : queries) {
                trials.add(new Trial(round, query, texts.apply(query)));
            }
        }
        return trials;
    }
}
