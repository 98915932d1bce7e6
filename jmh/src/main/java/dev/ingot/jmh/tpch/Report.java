package dev.ingot.jmh.tpch;

import java.io.PrintWriter;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;

/// Prints what a [Race] measured. A ratio is the best peer's median over Ingot's, so above 1 Ingot is faster.
record Report(Race race, PrintWriter out) {
    void printQueries(List<Integer> queries) {
        boolean compared = !race.peers().isEmpty();
        out.printf(Locale.ROOT, "%-6s", "query");
        race.entrants().forEach(entrant -> out.printf(Locale.ROOT, "%18s", entrant.name() + " ms"));
        out.println(compared ? "    ratio" : "");
        List<Integer> sound = queries.stream()
                .filter(query -> !race.faults().containsKey(query))
                .toList();
        for (int query : sound) {
            printRow("Q" + query, entrant -> entrant.medianMillis(query), ratio(query));
        }
        if (!sound.isEmpty()) {
            printRow("mean", entrant -> geometricMean(sound, entrant::medianMillis), geometricMean(sound, this::ratio));
        }
        if (compared && !sound.isEmpty()) {
            int worst = Collections.min(sound, Comparator.comparingDouble(this::ratio));
            out.printf(
                    Locale.ROOT,
                    "%nGeometric mean of %d queries: %.2fx DuckDB. Worst: Q%d at %.2fx.%n",
                    sound.size(),
                    geometricMean(sound, this::ratio),
                    worst,
                    ratio(worst));
        }
        if (race.faults().isEmpty()) {
            out.println(compared ? "Every answer agrees with DuckDB's." : "Answers were not compared with DuckDB's.");
            out.println();
        }
    }

    private void printRow(String label, ToDoubleFunction<Entrant> millis, double ratio) {
        out.printf(Locale.ROOT, "%-6s", label);
        race.entrants().forEach(entrant -> out.printf(Locale.ROOT, "%18.2f", millis.applyAsDouble(entrant)));
        out.println(race.peers().isEmpty() ? "" : String.format(Locale.ROOT, "%9.2f", ratio));
    }

    void printLoads() {
        out.printf(Locale.ROOT, "%-16s%10s%12s%n", "set-up", "seconds", "MB");
        for (Entrant entrant : race.entrants()) {
            double seconds = entrant.medianLoadSeconds();
            out.printf(
                    Locale.ROOT,
                    "%-16s%10s%12.0f%n",
                    entrant.name(),
                    seconds == 0 ? "-" : String.format(Locale.ROOT, "%.2f", seconds),
                    entrant.medianLoadMegabytes());
        }
    }

    void printFaults() {
        race.faults().forEach((query, fault) -> out.printf(Locale.ROOT, "FAILED Q%d: %s%n", query, fault));
    }

    private double ratio(int query) {
        double best = race.peers().stream()
                .mapToDouble(peer -> peer.medianMillis(query))
                .min()
                .orElse(Double.NaN);
        return best / race.ingot().medianMillis(query);
    }

    private static double geometricMean(List<Integer> queries, IntToDoubleFunction value) {
        return Math.exp(queries.stream()
                .mapToDouble(query -> Math.log(value.applyAsDouble(query)))
                .average()
                .orElseThrow());
    }
}
