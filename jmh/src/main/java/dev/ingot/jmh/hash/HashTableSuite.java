package dev.ingot.jmh.hash;

import dev.ingot.jmh.report.JmhCommand;
import dev.ingot.jmh.report.MarkdownTable;
import dev.ingot.jmh.report.ScoreTable;
import java.io.PrintWriter;
import java.util.Collection;
import java.util.Locale;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.RunResult;
import picocli.CommandLine.Command;

/// Runs [JoinTableBenchmark] and [GrouperBenchmark], and prints the time for a row at each size.
@Command(name = "hash-tables", description = "Times the building and probing of join tables, and grouping.")
public final class HashTableSuite extends JmhCommand {
    @Override
    protected void print(Collection<RunResult> results, PrintWriter out) {
        ScoreTable table = new ScoreTable("Nanoseconds a row");
        for (RunResult result : results) {
            BenchmarkParams parameters = result.getParams();
            String operation = method(result);
            int keys = Integer.parseInt(parameters.getParam("keys"));
            table.put(
                    operation + ", " + parameters.getParam("kind").toLowerCase(Locale.ROOT),
                    MarkdownTable.count(keys) + " keys",
                    result.getPrimaryResult().getScore() / (operation.equals("build") ? keys : 1));
        }
        table.print(out);
    }
}
