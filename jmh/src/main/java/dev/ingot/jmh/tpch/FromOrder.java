package dev.ingot.jmh.tpch;

import dev.ingot.cli.tpch.TpchQueries;
import dev.ingot.jmh.race.IngotContender;
import dev.ingot.jmh.race.Race;
import dev.ingot.jmh.race.Standing;
import dev.ingot.jmh.race.Variant;
import dev.ingot.jmh.report.MarkdownTable;
import java.io.PrintWriter;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/// Races each query as written against itself with its FROM lists reordered.
@Command(name = "from-order", description = "Times TPC-H with its FROM lists reversed and shuffled.")
public final class FromOrder extends TpchSuite {
    @Option(names = "--shuffles", description = "How many shuffled orders to try, beside the reversed one.")
    private int shuffles = 3;

    @Mixin
    private TimeLimit limit = new TimeLimit();

    FromOrder() {
        super(5, 15);
    }

    @Override
    List<Race> race(PrintWriter out) {
        require(shuffles >= 0, "--shuffles cannot be negative");
        queries = queries.stream()
                .filter(query -> !FromLists.reversed(TpchQueries.text(query)).equals(TpchQueries.text(query)))
                .toList();
        require(!queries.isEmpty(), "none of these queries has several tables in a FROM list");
        out.printf("%s%n%n", heading(Workload.LOADED));
        try (IngotContender ingot = load()) {
            Variant written = new Variant(ingot);
            Map<String, Variant> orders = new LinkedHashMap<>();
            orders.put("Reversed", new Variant(ingot, Map.of(), FromLists::reversed, limit.duration()));
            IntStream.rangeClosed(1, shuffles)
                    .forEach(seed -> orders.put(
                            "Shuffle " + seed,
                            new Variant(ingot, Map.of(), sql -> FromLists.shuffled(sql, seed), limit.duration())));
            Race race = raceVariants(
                    written.named("As written"),
                    orders.entrySet().stream()
                            .map(order -> order.getValue().named(order.getKey()))
                            .toList());

            MarkdownTable table = new MarkdownTable(
                    "Query",
                    "As written ms",
                    orders.keySet().stream().map(name -> name + " ms").toList(),
                    "Largest change",
                    "Same plan");
            for (Standing standing : race.standings()) {
                String sql = TpchQueries.text(standing.query());
                String plan = written.physicalPlan(sql);
                boolean same = orders.values().stream()
                        .allMatch(order -> order.physicalPlan(sql).equals(plan));
                table.add(
                        standing.name(),
                        standing.ingotMillis(),
                        standing.peerMillis(),
                        describeChange(standing),
                        same ? "yes" : "no");
            }
            table.print(out);
            race.standings().stream()
                    .max(Comparator.comparingDouble(standing -> Math.abs(largestChange(standing))))
                    .ifPresent(worst -> out.printf("Largest change: %s, %s.%n", worst.name(), describeChange(worst)));
            return List.of(race);
        }
    }

    private static String describeChange(Standing standing) {
        double change = largestChange(standing);
        return Double.isInfinite(change) ? "stopped" : MarkdownTable.percent(change);
    }

    private static double largestChange(Standing standing) {
        return standing.peerMillis().stream()
                .map(millis -> millis / standing.ingotMillis() - 1)
                .max(Comparator.comparingDouble(Math::abs))
                .orElseThrow();
    }
}
