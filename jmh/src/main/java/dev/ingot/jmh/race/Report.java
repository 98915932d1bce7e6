package dev.ingot.jmh.race;

import dev.ingot.jmh.report.MarkdownTable;
import java.io.PrintWriter;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/// Prints what was measured by one or more races with the same entrants.
public record Report(List<Race> races, PrintWriter out) {
    /// Prints each query's times, and its ratio to the best of the peers, which are all the engine `peer`.
    public void printQueries(String peer) {
        List<Standing> standings =
                races.stream().flatMap(race -> race.standings().stream()).toList();
        MarkdownTable table = new MarkdownTable(
                "Query",
                races.getFirst().entrants().stream()
                        .map(entrant -> entrant.name() + " ms")
                        .toList(),
                "Ratio");
        Standing.withMean(standings)
                .forEach(standing ->
                        table.add(standing.name(), standing.peerMillis(), standing.ingotMillis(), standing.ratio()));
        table.print(out);
        if (races.getFirst().peers().isEmpty()) {
            out.printf("Answers were not compared with %s's.%n", peer);
        } else if (!standings.isEmpty()) {
            Standing worst = Collections.min(standings, Comparator.comparingDouble(Standing::ratio));
            out.printf(
                    Locale.ROOT,
                    "Geometric mean of %d queries: %.2fx %s. Worst: %s at %.2fx.%n",
                    standings.size(),
                    Standing.mean(standings, Standing::ratio),
                    peer,
                    worst.name(),
                    worst.ratio());
            if (isSound()) {
                out.printf("Every answer agrees with %s's.%n", peer);
            }
        }
    }

    public void printCompiledClasses() {
        StringJoiner details = new StringJoiner(", ", " (", ")").setEmptyValue("");
        long total = 0;
        for (Race race : races) {
            for (Map.Entry<Integer, Long> query : race.ingot().compiledClasses().entrySet()) {
                details.add(race.course().name(query.getKey()) + ": " + query.getValue());
                total += query.getValue();
            }
        }
        out.printf("Classes compiled during timed runs: %s%s.%n%n", total, details);
    }

    public void printLoads() {
        MarkdownTable table = new MarkdownTable("Set-up", "Seconds", "MB");
        races.stream().flatMap(race -> race.entrants().stream()).forEach(entrant -> {
            double seconds = entrant.medianLoadSeconds();
            table.add(entrant.name(), seconds == 0 ? Double.NaN : seconds, Math.round(entrant.medianLoadMegabytes()));
        });
        table.print(out);
    }

    void printFaults() {
        for (Race race : races) {
            race.faults()
                    .forEach((query, fault) ->
                            out.printf("FAILED %s: %s%n", race.course().name(query), fault));
        }
    }

    boolean isSound() {
        return races.stream().allMatch(race -> race.faults().isEmpty());
    }
}
