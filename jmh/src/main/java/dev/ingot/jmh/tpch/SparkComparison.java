package dev.ingot.jmh.tpch;

import dev.ingot.jmh.race.Dataset;
import dev.ingot.jmh.race.Entrant;
import dev.ingot.jmh.race.Race;
import dev.ingot.jmh.race.Report;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/// Races Ingot against Spark on the same Parquet files, one after the other.
@Command(name = "spark", description = "Times TPC-H from Parquet on Ingot and on Spark in local mode.")
public final class SparkComparison extends TpchSuite {
    @Option(
            names = "--class-path",
            paramLabel = "FILE",
            required = true,
            description = "A file that holds Spark's class path. Without it, the script asks Maven.")
    private @Nullable Path classPathFile;

    @Option(names = "--spark-warmup", description = "Spark's untimed runs of each query, up to --warmup.")
    private int sparkWarmUp;

    SparkComparison() {
        super(3, 1);
    }

    @Override
    List<Race> race(PrintWriter out) throws IOException {
        require(sparkWarmUp >= 0 && sparkWarmUp <= warmUp, "--spark-warmup must be from 0 to --warmup");
        require(Files.isRegularFile(Objects.requireNonNull(classPathFile)), "there is no file " + classPathFile);
        String classPath = Files.readString(classPathFile).strip();
        out.printf(
                "%s%nUntimed runs before them: %s on Spark, %s on Ingot%n%n",
                heading(Workload.PARQUET), sparkWarmUp, warmUp);
        Dataset dataset = dataset();
        List<String> views = tables().stream()
                .map(table -> "CREATE TEMPORARY VIEW " + table + " USING parquet OPTIONS (path "
                        + dataset.quotedFile(table) + ")")
                .toList();
        Race race = new Race(
                TpchCourse.INSTANCE,
                ingot(dataset.create("VIEW", tables())),
                List.of(new Entrant("Spark", sparkWarmUp, () -> SparkContender.start(classPath, threads, views))));
        race.runApart(trials());
        new Report(List.of(race), out).printQueries("Spark");
        return List.of(race);
    }
}
