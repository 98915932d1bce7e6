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
        print("%-6s", "query");
        race.entrants().forEach(entrant -> print("%18s", entrant.name() + " ms"));
        print(compared ? "    ratio%n" : "%n");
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
            print(
                    "%nGeometric mean of %d queries: %.2fx DuckDB. Worst: Q%d at %.2fx.%n",
                    sound.size(), geometricMean(sound, this::ratio), worst, ratio(worst));
        }
        if (race.faults().isEmpty()) {
            print(compared ? "Every answer agrees with DuckDB's.%n%n" : "Answers were not compared with DuckDB's.%n%n");
        }
    }

    private void printRow(String label, ToDoubleFunction<Entrant> millis, double ratio) {
        print("%-6s", label);
        race.entrants().forEach(entrant -> print("%18.2f", millis.applyAsDouble(entrant)));
        print(race.peers().isEmpty() ? "%n" : "%9.2f%n", ratio);
    }

    void printLoads() {
        print("%-16s%10s%12s%n", "set-up", "seconds", "MB");
        for (Entrant entrant : race.entrants()) {
            double seconds = entrant.medianLoadSeconds();
            print(
                    "%-16s%10s%12.0f%n",
                    entrant.name(),
                    seconds == 0 ? "-" : String.format(Locale.ROOT, "%.2f", seconds),
                    entrant.medianLoadMegabytes());
        }
    }

    void printFaults() {
        race.faults().forEach((query, fault) -> print("FAILED Q%d: %s%n", query, fault));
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

    private void print(String format, Object... values) {
        out.print(String.format(Locale.ROOT, format, values));
        out.flush();
    }
}
