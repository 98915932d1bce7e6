package dev.ingot.jmh.hash;

import dev.ingot.jmh.report.JmhCommand;
import dev.ingot.jmh.report.MarkdownTable;
import java.io.PrintWriter;
import java.util.Collection;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.RunResult;
import picocli.CommandLine.Command;

/// Runs [JoinTableBenchmark] and [GrouperBenchmark], and prints the time for a row at each size.
@Command(name = "hash-tables", description = "Times the building and probing of join tables, and grouping.")
public final class HashTableSuite extends JmhCommand {
    @Override
    protected void print(Collection<RunResult> results, PrintWriter out) {
        Set<Integer> sizes = new TreeSet<>();
        Map<String, Map<Integer, Double>> nanos = new TreeMap<>();
        for (RunResult result : results) {
            BenchmarkParams parameters = result.getParams();
            String operation = parameters
                    .getBenchmark()
                    .substring(parameters.getBenchmark().lastIndexOf('.') + 1);
            int keys = Integer.parseInt(parameters.getParam("keys"));
            sizes.add(keys);
            nanos.computeIfAbsent(
                            operation + ", " + parameters.getParam("kind").toLowerCase(Locale.ROOT),
                            _ -> new HashMap<>())
                    .put(keys, result.getPrimaryResult().getScore() / (operation.equals("build") ? keys : 1));
        }
        MarkdownTable table = new MarkdownTable(
                "Nanoseconds a row",
                sizes.stream().map(keys -> MarkdownTable.count(keys) + " keys").toList());
        nanos.forEach((name, scores) -> table.add(
                name,
                sizes.stream()
                        .map(keys -> scores.getOrDefault(keys, Double.NaN))
                        .toList()));
        table.print(out);
    }
}
