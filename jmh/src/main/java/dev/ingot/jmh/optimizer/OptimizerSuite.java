package dev.ingot.jmh.optimizer;

import dev.ingot.jmh.report.JmhCommand;
import dev.ingot.jmh.report.MarkdownTable;
import java.io.PrintWriter;
import java.util.Collection;
import org.openjdk.jmh.results.RunResult;
import picocli.CommandLine.Command;

/// Runs [OptimizerBenchmark], and prints the ratios.
@Command(name = "optimizer", description = "Times four optimizations on and off, each on a query that needs it.")
public final class OptimizerSuite extends JmhCommand {
    @Override
    protected void print(Collection<RunResult> results, PrintWriter out) {
        MarkdownTable table = new MarkdownTable("Optimization", "Off ms", "On ms", "Speed-up");
        for (Optimization optimization : Optimization.values()) {
            double off = score(results, optimization, false);
            double on = score(results, optimization, true);
            table.add(optimization.title(), off, on, off / on);
        }
        table.print(out);
    }

    /// NaN if an option left the case out.
    private static double score(Collection<RunResult> results, Optimization optimization, boolean on) {
        return results.stream()
                .filter(result -> result.getParams().getParam("optimization").equals(optimization.name())
                        && result.getParams().getParam("on").equals(Boolean.toString(on)))
                .mapToDouble(result -> result.getPrimaryResult().getScore())
                .findFirst()
                .orElse(Double.NaN);
    }
}
