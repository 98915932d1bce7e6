package dev.ingot.cli.workload;

import dev.ingot.Engine;
import dev.ingot.IngotException;
import dev.ingot.QueryResult;
import dev.ingot.Session;
import dev.ingot.cli.SettingOptions;
import dev.ingot.cli.Terminal;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedMap;
import java.util.concurrent.Callable;
import java.util.function.DoubleConsumer;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/// Generates a benchmark's tables, loads them, and times its queries.
public abstract class WorkloadCommand implements Callable<Integer> {
    private static final double LARGEST_SCALE = 100_000;

    protected final Terminal terminal;
    private final double smallestScale;

    @Option(names = "--scale", paramLabel = "N", description = "The scale factor; 1, the default, is about 1 GB.")
    protected double scale = 1;

    @Option(names = "--runs", paramLabel = "N", description = "Warm runs of each query (default: ${DEFAULT-VALUE}).")
    int runs;

    @Mixin
    protected SettingOptions settings = new SettingOptions();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help message and exit.")
    boolean help;

    protected WorkloadCommand(Terminal terminal, double smallestScale, int runs) {
        this.terminal = terminal;
        this.smallestScale = smallestScale;
        this.runs = runs;
    }

    /// Makes the tables in the session's engine, and tells `progress` the fraction that is done.
    protected abstract void load(Session session, DoubleConsumer progress);

    /// The texts by their names.
    protected abstract SequencedMap<String, String> queries();

    /// Checks the answers, given the session that was timed, and says whether all are right.
    protected abstract boolean check(Session session) throws IOException;

    @Override
    public final Integer call() throws IOException {
        if (!(scale >= smallestScale && scale <= LARGEST_SCALE) || runs < 1) {
            terminal.err().println("--scale must be from " + smallestScale + " to 100000, and --runs at least 1");
            return ExitCode.USAGE;
        }
        try (Engine engine = settings.openEngine();
                Session session = engine.openSession()) {
            long start = System.nanoTime();
            ProgressBar bar = new ProgressBar(
                    terminal,
                    "Generating scale "
                            + BigDecimal.valueOf(scale).stripTrailingZeros().toPlainString());
            load(session, bar);
            bar.finish(format("%.1f s, %d MB", millisSince(start) / 1000, engine.memoryInUse() >> 20));
            boolean allRan = time(session);
            return check(session) && allRan ? ExitCode.OK : ExitCode.SOFTWARE;
        }
    }

    protected final void print(String line) throws IOException {
        terminal.out().append(line).append('\n').flush();
    }

    /// Goes through all the queries in each round, which gives the JIT time to catch up between runs of one.
    /// Says whether all of them ran.
    private boolean time(Session session) throws IOException {
        List<Map.Entry<String, String>> queries = List.copyOf(queries().entrySet());
        double[][] times = new double[queries.size()][1 + runs];
        long[] rows = new long[queries.size()];
        Map<Integer, String> failures = new HashMap<>();
        ProgressBar bar = new ProgressBar(terminal, "Running");
        for (int round = 0; round <= runs; round++) {
            for (int i = 0; i < queries.size(); i++) {
                long start = System.nanoTime();
                try {
                    rows[i] = countRows(session, queries.get(i).getValue());
                } catch (IngotException failure) {
                    failures.put(i, "ERROR " + failure.sqlState() + ": " + failure.reason());
                }
                times[i][round] = millisSince(start);
            }
            bar.accept((round + 1.0) / (runs + 1));
        }
        bar.finish(1 + runs + " rounds");
        double first = 0;
        double warm = 0;
        print("query    rows   first ms    warm ms");
        for (int i = 0; i < queries.size(); i++) {
            if (failures.containsKey(i)) {
                print(format("%-5s %s", queries.get(i).getKey(), failures.get(i)));
                continue;
            }
            Arrays.sort(times[i], 1, 1 + runs);
            double median = times[i][1 + runs / 2];
            print(format("%-5s %7d %10.1f %10.1f", queries.get(i).getKey(), rows[i], times[i][0], median));
            first += times[i][0];
            warm += median;
        }
        print(format("total %18.1f %10.1f", first, warm));
        return failures.isEmpty();
    }

    private static long countRows(Session session, String query) {
        long rows = 0;
        try (QueryResult result = session.query(query)) {
            while (result.loadNextBatch()) {
                rows += result.getVectorSchemaRoot().getRowCount();
            }
        }
        return rows;
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }

    private static double millisSince(long startNanos) {
        return (System.nanoTime() - startNanos) / 1e6;
    }
}
