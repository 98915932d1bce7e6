package dev.ingot.cli.tpch;

import dev.ingot.Engine;
import dev.ingot.QueryResult;
import dev.ingot.Session;
import dev.ingot.cli.SettingOptions;
import dev.ingot.cli.Terminal;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/// `ingot tpch`.
@Command(
        name = "tpch",
        sortOptions = false,
        description = "Generates and loads TPC-H, times its 22 queries and checks their answers.")
public final class TpchCommand implements Callable<Integer> {
    /// The generator needs a supplier for each of a part's four offers.
    private static final double SMALLEST_SCALE = 0.001;

    private final Terminal terminal;

    @Option(names = "--scale", paramLabel = "N", description = "The scale factor; 1, the default, is about 1 GB.")
    double scale = 1;

    @Option(names = "--runs", paramLabel = "N", description = "Warm runs of each query (default: ${DEFAULT-VALUE}).")
    int runs = 15;

    @Mixin
    SettingOptions settings = new SettingOptions();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help message and exit.")
    boolean help;

    public TpchCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        if (!(scale >= SMALLEST_SCALE && scale <= 100_000) || runs < 1) {
            terminal.err().println("--scale must be from " + SMALLEST_SCALE + " to 100000, and --runs at least 1");
            return picocli.CommandLine.ExitCode.USAGE;
        }
        try (Engine engine = settings.openEngine();
                Session session = engine.openSession()) {
            generateAndLoad(engine, session);
            time(session);
            if (scale == ReferenceAnswers.SCALE) {
                return check(session);
            }
        }
        try (Engine engine = settings.openEngine();
                Session session = engine.openSession();
                BufferAllocator allocator = new RootAllocator();
                TpchData data = TpchData.generate(ReferenceAnswers.SCALE, allocator, _ -> {})) {
            data.load(session);
            return check(session);
        }
    }

    private void generateAndLoad(Engine engine, Session session) {
        long start = System.nanoTime();
        ProgressBar bar = new ProgressBar(
                terminal,
                "Generating scale "
                        + BigDecimal.valueOf(scale).stripTrailingZeros().toPlainString());
        try (BufferAllocator allocator = new RootAllocator();
                TpchData data = TpchData.generate(scale, allocator, bar)) {
            bar.finish(format("%.1f s", millisSince(start) / 1000));
            start = System.nanoTime();
            data.load(session);
            terminal.err()
                    .println(format("Loaded in %.1f s: %d MB", millisSince(start) / 1000, engine.memoryInUse() >> 20));
        }
    }

    /// Goes through all the queries in each round, which gives the JIT time to catch up between runs of one.
    private void time(Session session) throws IOException {
        double[][] times = new double[TpchQueries.COUNT][1 + runs];
        long[] rows = new long[TpchQueries.COUNT];
        ProgressBar bar = new ProgressBar(terminal, "Running");
        for (int round = 0; round <= runs; round++) {
            for (int i = 0; i < TpchQueries.COUNT; i++) {
                String query = TpchQueries.text(i + 1);
                long start = System.nanoTime();
                rows[i] = countRows(session, query);
                times[i][round] = millisSince(start);
            }
            bar.accept((round + 1.0) / (runs + 1));
        }
        bar.finish(1 + runs + " rounds");

        double first = 0;
        double warm = 0;
        print("query    rows   first ms    warm ms");
        for (int i = 0; i < TpchQueries.COUNT; i++) {
            Arrays.sort(times[i], 1, 1 + runs);
            double median = times[i][1 + runs / 2];
            print(format("Q%-4d %7d %10.1f %10.1f", i + 1, rows[i], times[i][0], median));
            first += times[i][0];
            warm += median;
        }
        print(format("total %18.1f %10.1f", first, warm));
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

    private int check(Session session) throws IOException {
        int wrong = 0;
        for (int query = 1; query <= TpchQueries.COUNT; query++) {
            Optional<String> difference =
                    Answer.of(session, TpchQueries.text(query)).differenceFrom(ReferenceAnswers.of(query));
            if (difference.isPresent()) {
                terminal.err().println("Q" + query + " is wrong: " + difference.get());
                wrong++;
            }
        }
        print(format(
                "%d of %d answers are right at scale %s, the one that has reference answers.",
                TpchQueries.COUNT - wrong, TpchQueries.COUNT, ReferenceAnswers.SCALE));
        return wrong == 0 ? 0 : 1;
    }

    private void print(String line) throws IOException {
        terminal.out().append(line).append('\n').flush();
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }

    private static double millisSince(long startNanos) {
        return (System.nanoTime() - startNanos) / 1e6;
    }
}
