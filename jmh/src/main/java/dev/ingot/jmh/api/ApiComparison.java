package dev.ingot.jmh.api;

import dev.ingot.jmh.report.MarkdownTable;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.Callable;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/// Races Ingot's JDBC driver against DuckDB's, and Java functions against the built-in ones.
@Command(
        name = "jdbc",
        showDefaultValues = true,
        description = "Times prepared queries, fetching, inserting and Java functions beside DuckDB.")
public final class ApiComparison implements Callable<Integer> {
    /// The work around a query runs once for each, so the JIT takes tens of thousands of them to finish with it.
    private static final int POINT_WARM_UP = 10;

    enum Task {
        POINT,
        FETCH,
        ARROW,
        BATCH,
        APPENDER,
        FUNCTION,
        BUILT_IN
    }

    @Option(names = "--tasks", split = ",", paramLabel = "NAME", description = "Some of ${COMPLETION-CANDIDATES}.")
    private List<Task> tasks = List.of(Task.values());

    @Option(names = "--rows", description = "The rows of the table. Functions get a hundred times as many.")
    private int rows = 1_000_000;

    @Option(names = "--duckdb-batch-rows", description = "The most rows that DuckDB inserts by executeBatch.")
    private int peerBatchRows = 5_000;

    @Option(names = "--threads", description = "The threads of each engine.")
    private int threads = Runtime.getRuntime().availableProcessors();

    @Option(names = "--runs", description = "The timed runs of each task.")
    private int runs = 5;

    @Option(names = "--warmup", description = "The untimed runs of each task.")
    private int warmUp = 3;

    @Spec
    private @Nullable CommandSpec spec;

    @Override
    public Integer call() throws SQLException, IOException {
        Properties settings = new Properties();
        settings.setProperty("threads", Integer.toString(threads));
        MarkdownTable table = new MarkdownTable("Task", "Ingot, ms", "Peer", "Peer, ms", "Ratio");
        boolean agree = true;
        try (Connection ingot = DriverManager.getConnection("jdbc:ingot:", settings);
                DuckDBConnection duckDb = (DuckDBConnection) DriverManager.getConnection("jdbc:duckdb:", settings)) {
            ApiTasks all = new ApiTasks(ingot, duckDb, rows);
            for (Task task : tasks) {
                for (Duel duel : duels(all, task)) {
                    Duel.Score score = duel.fight(
                            task == Task.POINT ? warmUp * POINT_WARM_UP : warmUp,
                            task == Task.BATCH || task == Task.FUNCTION ? 1 : warmUp,
                            runs);
                    table.add(
                            duel.task() + (score.agree() ? "" : " (ANSWERS DIFFER)"),
                            millis(score.ours()),
                            duel.peerName(),
                            millis(score.peer()),
                            score.peer() / score.ours());
                    agree &= score.agree();
                }
            }
        }
        PrintWriter out = Objects.requireNonNull(spec).commandLine().getOut();
        out.printf("%s rows, %s threads, median of %s runs%n%n", MarkdownTable.count(rows), threads, runs);
        table.print(out);
        return agree ? 0 : 1;
    }

    private List<Duel> duels(ApiTasks all, Task task) throws SQLException {
        return switch (task) {
            case POINT -> List.of(all.pointQuery());
            case FETCH -> List.of(all.fetch());
            case ARROW -> List.of(all.fetchArrow());
            case BATCH -> List.of(all.batch(peerBatchRows));
            case APPENDER -> List.of(all.appender());
            case FUNCTION -> List.of(all.function());
            case BUILT_IN -> all.builtIns();
        };
    }

    private static String millis(double micros) {
        return String.format(Locale.ROOT, "%.3f", micros / 1000);
    }
}
