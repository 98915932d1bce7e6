package dev.ingot.jmh.kernel;

import dev.ingot.jmh.report.JmhCommand;
import dev.ingot.jmh.report.ScoreTable;
import dev.ingot.runtime.kernel.Simd;
import java.io.PrintWriter;
import java.util.Collection;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.RunResult;
import picocli.CommandLine.Command;

/// Runs the suites of kernels and scans, and prints the time for a row at each vector width.
@Command(name = "kernels", description = "Times each kernel and filtered scans beside their portable twins.")
public final class KernelSuite extends JmhCommand {
    @Override
    protected void print(Collection<RunResult> results, PrintWriter out) {
        ScoreTable table = new ScoreTable("Nanoseconds a row");
        for (RunResult result : results) {
            BenchmarkParams parameters = result.getParams();
            String width = parameters.getParam("width");
            table.put(
                    method(result) + (width == null ? "" : ", " + width + " bytes"),
                    heading(parameters.getParam("bits")),
                    result.getPrimaryResult().getScore());
        }
        table.print(out);
    }

    private static String heading(String bits) {
        return switch (bits) {
            case "widest" -> "Widest (" + Simd.BITS + ")";
            case "0" -> "Portable";
            default -> bits + " bits";
        };
    }
}
