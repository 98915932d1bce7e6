package dev.ingot.jmh.spark;

import dev.ingot.jmh.race.Dataset;
import dev.ingot.jmh.race.Entrant;
import dev.ingot.jmh.race.Race;
import dev.ingot.jmh.race.RaceCommand;
import dev.ingot.jmh.race.Report;
import dev.ingot.jmh.race.Trial;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;

/// Races Ingot, or Spark with the plug-in, against plain Spark on the same Parquet files, one after the other.
@Command(name = "spark", description = "Times TPC-H or TPC-DS from Parquet on Spark, and on Ingot or with its plug-in.")
public final class SparkComparison extends RaceCommand {
    @Option(names = "--suite", description = "TPCH or TPCDS.")
    private Suite suite = Suite.TPCH;

    @Option(names = "--scale", description = "The scale factor.")
    private double scale = 1;

    @Option(
            names = "--queries",
            split = ",",
            paramLabel = "NAME",
            description = "The queries to run, such as 3 or 14a, if not all.",
            showDefaultValue = Visibility.NEVER)
    private List<String> queries = List.of();

    @Option(
            names = "--class-path",
            paramLabel = "FILE",
            required = true,
            description = "A file that holds Spark's class path. Without it, the script asks Maven.")
    private @Nullable Path classPathFile;

    @Option(
            names = "--plugin",
            paramLabel = "JAR",
            arity = "0..1",
            fallbackValue = "${sys:ingot.root:-.}/spark/target/ingot-spark.jar",
            description = "Run Spark with the plug-in in Ingot's place.")
    private @Nullable Path plugin;

    @Option(names = "--cluster", description = "Start a standalone cluster with two executors, and not local mode.")
    private boolean standalone;

    @Option(
            names = "--kill",
            split = ",",
            paramLabel = "NAME",
            description = "The queries during which one of the plug-in's executors is killed.",
            showDefaultValue = Visibility.NEVER)
    private List<String> killedIn = List.of();

    @Option(names = "--memory", paramLabel = "MB", description = "The heap of Spark's executors, in all.")
    private int megabytes = 6144;

    @Option(
            names = "--conf",
            paramLabel = "KEY=VALUE",
            description = "A setting of Spark's, with and without the plug-in.",
            showDefaultValue = Visibility.NEVER)
    private Map<String, String> sparkSettings = new LinkedHashMap<>();

    @Option(
            names = "--spark-warmup",
            description = "Plain Spark's untimed runs of each query: as many as the plug-in's, or else none.")
    private @Nullable Integer sparkWarmUp;

    SparkComparison() {
        super(3, 1);
    }

    @Override
    protected int usualWarmUp() {
        return plugin == null ? warmUp : 1;
    }

    @Override
    protected List<Race> measure(PrintWriter out) throws IOException {
        int plainWarmUp = Objects.requireNonNullElse(sparkWarmUp, plugin == null ? 0 : warmUp);
        require(scale > 0, "--scale must be positive");
        require(plainWarmUp >= 0 && plainWarmUp <= warmUp, "--spark-warmup must be from 0 to --warmup");
        require(Files.isRegularFile(Objects.requireNonNull(classPathFile)), "there is no file " + classPathFile);
        require(plugin == null || Files.isRegularFile(plugin), "there is no file " + plugin);
        require(!standalone || threads % SparkCluster.EXECUTORS == 0, "--cluster needs an even number of --threads");
        require(killedIn.isEmpty() || (standalone && plugin != null), "--kill needs --cluster and --plugin");
        List<Integer> chosen = queries.isEmpty() ? suite.queries : find(queries);
        List<Integer> killed = find(killedIn);
        require(chosen.containsAll(killed), "--kill names a query that is not run");
        out.printf(
                "%s, scale %s, Parquet, %s threads%s, median of %s runs%n"
                        + "Untimed runs before them: %s on Spark, %s on Ingot%n%n",
                suite.title, scale, threads, standalone ? " in two executors" : "", runs, plainWarmUp, warmUp);
        Dataset dataset = suite.dataset(data, scale);
        try (SparkHome home = new SparkHome(Files.readString(classPathFile).strip());
                SparkCluster cluster = standalone ? new SparkCluster(home, threads, megabytes) : null) {
            List<String> views = dataset.tables().stream()
                    .map(table -> "CREATE TEMPORARY VIEW " + table + " USING parquet OPTIONS (path "
                            + dataset.quotedFile(table) + ")")
                    .toList();
            PluginRun without = new PluginRun(suite.course, cluster, List.of(), out);
            PluginRun with = new PluginRun(suite.course, cluster, killed, out);
            Race race = new Race(
                    suite.course,
                    plugin == null
                            ? ingot(dataset.create("VIEW", dataset.tables()))
                            : new Entrant(
                                    "With Ingot",
                                    warmUp,
                                    () -> SparkContender.start(home, configuration(cluster, plugin), views, with)),
                    List.of(new Entrant(
                            "Spark",
                            plainWarmUp,
                            () -> SparkContender.start(home, configuration(cluster, null), views, without))));
            race.runApart(Trial.rounds(warmUp, runs, chosen, suite::text));
            new Report(List.of(race), out).printQueries("Spark");
            if (plugin != null) {
                with.printCoverage();
            }
            return List.of(race);
        }
    }

    private List<Integer> find(List<String> names) {
        names.forEach(name -> require(suite.find(name).isPresent(), suite.title + " has no query " + name));
        return names.stream()
                .map(suite::find)
                .flatMap(Optional::stream)
                .distinct()
                .toList();
    }

    private Map<String, String> configuration(@Nullable SparkCluster cluster, @Nullable Path jar) {
        Map<String, String> all = new LinkedHashMap<>();
        all.put("spark.ui.enabled", "false");
        all.put("spark.driver.host", SparkHome.LOOPBACK);
        // The JVM's own warnings go to stdout unless told otherwise, where they would spoil the replies.
        all.put("spark.driver.defaultJavaOptions", "-Xlog:disable -Xlog:all=warning:stderr");
        // The default of 200 is meant for a large cluster.
        all.put("spark.sql.shuffle.partitions", Long.toString(threads * Math.max(1, Math.round(scale))));
        if (cluster == null) {
            all.put("spark.master", "local[" + threads + "]");
            all.put("spark.driver.memory", megabytes + "m");
        } else {
            all.put("spark.master", cluster.url());
            all.put("spark.executor.cores", Integer.toString(threads / SparkCluster.EXECUTORS));
            all.put("spark.executor.memory", megabytes / SparkCluster.EXECUTORS + "m");
            all.put("spark.scheduler.minRegisteredResourcesRatio", "1");
        }
        if (jar != null) {
            all.put("spark.jars", jar.toAbsolutePath().toString());
            all.put("spark.sql.extensions", "dev.ingot.spark.IngotExtensions");
        }
        all.putAll(sparkSettings);
        return all;
    }
}
