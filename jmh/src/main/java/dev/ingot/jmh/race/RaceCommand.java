package dev.ingot.jmh.race;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/// The options of every command that runs races. It exits with 1 if a query fails or answers differ.
@Command(showDefaultValues = true, sortOptions = false)
public abstract class RaceCommand implements Callable<Integer> {
    @Option(names = "--threads", description = "The threads of each engine.")
    protected int threads = Runtime.getRuntime().availableProcessors();

    @Option(names = "--runs", description = "The timed runs of each query.")
    protected int runs;

    @Option(
            names = "--warmup",
            description = "Ingot's untimed runs of each query.",
            showDefaultValue = Visibility.NEVER)
    protected int warmUp;

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "A setting of Ingot's.",
            showDefaultValue = Visibility.NEVER)
    protected Map<String, String> settings = new LinkedHashMap<>();

    @Option(names = "--data", paramLabel = "FOLDER", description = "Where generated files are kept.")
    protected Path data = Dataset.defaultRoot();

    @Spec
    private @Nullable CommandSpec spec;

    /// Takes the defaults of two options.
    protected RaceCommand(int warmUp, int runs) {
        this.warmUp = warmUp;
        this.runs = runs;
    }

    /// Runs the races and prints their figures.
    protected abstract List<Race> measure(PrintWriter out) throws IOException;

    /// The untimed runs when `--warmup` is not given, which may depend on other options.
    protected int usualWarmUp() {
        return warmUp;
    }

    /// Refuses the command line unless `valid`.
    protected final void require(boolean valid, String message) {
        if (!valid) {
            throw new ParameterException(Objects.requireNonNull(spec).commandLine(), message);
        }
    }

    /// Ingot in this JVM, with the tables that `statements` make.
    protected final Entrant ingot(List<String> statements) {
        return new Entrant("Ingot", warmUp, () -> IngotContender.running(statements, settings));
    }

    @Override
    public final Integer call() throws IOException {
        if (!Objects.requireNonNull(spec).commandLine().getParseResult().hasMatchedOption("--warmup")) {
            warmUp = usualWarmUp();
        }
        require(
                threads > 0 && runs > 0 && warmUp >= 0,
                "--threads and --runs must be positive, and --warmup not negative");
        settings.put("threads", Integer.toString(threads));
        PrintWriter out = Objects.requireNonNull(spec).commandLine().getOut();
        Report report = new Report(measure(out), out);
        report.printFaults();
        return report.isSound() ? 0 : 1;
    }
}
