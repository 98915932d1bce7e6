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
    int runs = 9;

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

    private void time(Session session) throws IOException {
        double[] first = new double[TpchQueries.COUNT];
        double[] warm = new double[TpchQueries.COUNT];
        print("query    rows   first ms    warm ms");
        for (int i = 0; i < TpchQueries.COUNT; i++) {
            String query = TpchQueries.text(i + 1);
            double[] times = new double[1 + runs];
            long rows = 0;
            for (int run = 0; run < times.length; run++) {
                long start = System.nanoTime();
                rows = countRows(session, query);
                times[run] = millisSince(start);
            }
            Arrays.sort(times, 1, times.length);
            first[i] = times[0];
            warm[i] = times[1 + runs / 2];
            print(format("Q%-4d %7d %10.1f %10.1f", i + 1, rows, first[i], warm[i]));
        }
        print(format(
                "total %18.1f %10.1f",
                Arrays.stream(first).sum(), Arrays.stream(warm).sum()));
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
