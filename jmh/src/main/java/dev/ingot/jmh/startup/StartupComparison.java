package dev.ingot.jmh.startup;

import dev.ingot.jmh.race.Machine;
import dev.ingot.jmh.report.MarkdownTable;
import dev.ingot.jmh.report.Median;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/// Races fresh processes to their first answer.
@Command(
        name = "startup",
        showDefaultValues = true,
        description = "Times process start to the answer of SELECT 1, beside DuckDB's driver.")
public final class StartupComparison implements Callable<Integer> {
    private record Program(String name, List<String> command) {}

    @Option(names = "--runs", description = "The timed runs of each program, after one that is not timed.")
    private int runs = 9;

    @Option(names = "--launcher", paramLabel = "FILE", description = "Ingot's launcher.")
    private Path launcher = Path.of(System.getProperty("ingot.root", "."), "ingot");

    @Spec
    private @Nullable CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        List<Program> programs = List.of(
                jdbc("DuckDB, JDBC", "org.duckdb.DuckDBDriver", "jdbc:duckdb:"),
                jdbc("Ingot, JDBC", "dev.ingot.jdbc.IngotDriver", "jdbc:ingot:"),
                new Program("`./ingot -c`", List.of(launcher.toAbsolutePath().toString(), "-c", "SELECT 1 AS a")));
        long[][] nanos = new long[programs.size()][1 + runs];
        for (int run = 0; run <= runs; run++) {
            for (int i = 0; i < programs.size(); i++) {
                nanos[i][run] = timeToAnswer(programs.get(i));
            }
        }
        MarkdownTable table = new MarkdownTable("Program", "ms", "Speed, DuckDB = 1");
        for (int i = 0; i < programs.size(); i++) {
            table.add(programs.get(i).name(), Math.round(median(nanos[i]) / 1e6), median(nanos[0]) / median(nanos[i]));
        }
        PrintWriter out = Objects.requireNonNull(spec).commandLine().getOut();
        out.printf("Process start to the answer of SELECT 1, median of %s runs%n%n", runs);
        table.print(out);
        return 0;
    }

    /// With no JVM flags.
    private static Program jdbc(String name, String driver, String url) {

        return new Program(
                name,
                List.of(
                        Machine.java(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        FirstAnswer.class.getName(),
                        driver,
                        url));
    }

    private static long timeToAnswer(Program program) throws IOException {
        long start = System.nanoTime();
        Process process =
                new ProcessBuilder(program.command()).redirectErrorStream(true).start();
        try (BufferedReader output = process.inputReader(StandardCharsets.UTF_8)) {
            StringBuilder before = new StringBuilder();
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                if (line.equals("1")) {
                    long nanos = System.nanoTime() - start;
                    process.onExit().join();
                    return nanos;
                }
                before.append('\n').append(line);
            }
            throw new IOException(program.name() + " gave no answer:" + before);
        }
    }

    /// Leaves out the first run, in which the launcher may build.
    private static double median(long[] nanos) {
        return Median.of(Arrays.stream(nanos).skip(1).boxed().toList());
    }
}
