package dev.ingot.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.ingot.planner.tree.Lists;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RuntimeConfig;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;

/// The one session that all tests share, and the comparison of its answers with and without the plug-in.
public final class TestSpark {
    private static final MathContext DOUBLE_DIGITS = new MathContext(9);

    private TestSpark() {}

    private static final class Shared {
        static final Path FOLDER = newFolder();
        static final SparkSession SESSION = SparkSession.builder()
                .master("local[2]")
                .config("spark.sql.extensions", IngotExtensions.class.getName())
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config("spark.log.level", "OFF")
                .config("spark.sql.shuffle.partitions", 3)
                .config("spark.sql.session.timeZone", "UTC")
                .config("spark.sql.ui.explainMode", "simple")
                .config("spark.sql.warehouse.dir", FOLDER.resolve("warehouse").toString())
                .getOrCreate();

        private static Path newFolder() {
            return org.apache.spark.util.Utils.createTempDir().toPath();
        }
    }

    /// A query that has run.
    public record Run(List<Row> rows, SparkPlan plan) {
        public Coverage coverage() {
            return Coverage.of(plan);
        }

        /// The plan as it ran, without the one that adaptive execution began with.
        public String text() {
            return (plan instanceof AdaptiveSparkPlanExec adaptive ? adaptive.executedPlan() : plan).toString();
        }

        /// The nodes of a kind in all stages.
        public <T> List<T> nodes(Class<T> kind) {
            return within(plan).filter(kind::isInstance).map(kind::cast).toList();
        }

        private static Stream<SparkPlan> within(SparkPlan node) {
            return switch (node) {
                case AdaptiveSparkPlanExec adaptive -> within(adaptive.executedPlan());
                case QueryStageExec stage -> within(stage.plan());
                default ->
                    Stream.concat(
                            Stream.of(node), asJava(node.children()).stream().flatMap(Run::within));
            };
        }
    }

    public static SparkSession session() {
        return Shared.SESSION;
    }

    /// A place for files, which goes when the tests end.
    public static Path folder() {
        return Shared.FOLDER;
    }

    /// Does `work` under some settings, each written as `key=value`.
    public static <T> T with(List<String> settings, Supplier<T> work) {
        RuntimeConfig config = session().conf();
        List<String[]> pairs = Lists.map(settings, setting -> setting.split("=", 2));
        Map<String, String> before = asJava(config.getAll());
        pairs.forEach(pair -> config.set(pair[0], pair[1]));
        try {
            return work.get();
        } finally {
            for (String[] pair : pairs) {
                Optional.ofNullable(before.get(pair[0]))
                        .ifPresentOrElse(old -> config.set(pair[0], old), () -> config.unset(pair[0]));
            }
        }
    }

    public static Run run(String sql, String... settings) {
        return with(List.of(settings), () -> {
            Dataset<Row> query = session().sql(sql);
            return new Run(query.collectAsList(), query.queryExecution().executedPlan());
        });
    }

    /// On so few rows Spark is quicker when it compiles no stages.
    public static Run runWithoutIngot(String sql, String... settings) {
        return with(
                List.of(IngotExtensions.ENABLED + "=false", "spark.sql.codegen.wholeStage=false"),
                () -> run(sql, settings));
    }

    /// Asserts that Ingot gives Spark's rows, in any order, and returns its run.
    public static Run sameRows(String sql, String... settings) {
        Run run = run(sql, settings);
        assertThat(lines(run).stream().sorted())
                .as(run::text)
                .isEqualTo(
                        lines(runWithoutIngot(sql, settings)).stream().sorted().toList());
        return run;
    }

    /// Asserts that Ingot gives Spark's rows in Spark's order, and returns its run.
    public static Run sameOrder(String sql, String... settings) {
        Run run = run(sql, settings);
        assertThat(lines(run)).as(run::text).isEqualTo(lines(runWithoutIngot(sql, settings)));
        return run;
    }

    /// Sums of doubles depend on their order, so their last digits do not count.
    private static List<String> lines(Run run) {
        return Lists.map(
                run.rows(),
                row -> asJava(row.toSeq()).stream()
                        .map(cell -> switch (cell) {
                            case null -> "null";
                            case Double number
                            when Double.isFinite(number) && number != 0 ->
                                new BigDecimal(number)
                                        .round(DOUBLE_DIGITS)
                                        .stripTrailingZeros()
                                        .toString();
                            case byte[] bytes -> Arrays.toString(bytes);
                            default -> cell.toString();
                        })
                        .collect(Collectors.joining("|")));
    }
}
