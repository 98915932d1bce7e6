package dev.ingot.jmh.report;

import java.io.PrintWriter;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/// A command that runs the JMH suites of its own package and prints a table of their scores. JMH's log goes to stderr.
public abstract class JmhCommand implements Callable<Integer> {
    @Parameters(paramLabel = "JMH_OPTION", description = "JMH's own options, after `--`.")
    private List<String> jmhOptions = List.of();

    @Spec
    private @Nullable CommandSpec spec;

    protected abstract void print(Collection<RunResult> results, PrintWriter out);

    /// The name of the benchmark's method.
    protected static String method(RunResult result) {
        String benchmark = result.getParams().getBenchmark();
        return benchmark.substring(benchmark.lastIndexOf('.') + 1);
    }

    @Override
    public final Integer call() throws RunnerException {
        CommandLine command = Objects.requireNonNull(spec).commandLine();
        OptionsBuilder options = new OptionsBuilder();
        try {
            options.parent(new CommandLineOptions(jmhOptions.toArray(String[]::new)));
        } catch (CommandLineOptionException failure) {
            throw new ParameterException(command, failure.getMessage(), failure);
        }
        options.include(getClass().getPackageName()).shouldFailOnError(true);
        Runner runner =
                new Runner(options.build(), OutputFormatFactory.createFormatInstance(System.err, VerboseMode.NORMAL));
        print(runner.run(), command.getOut());
        return 0;
    }
}
