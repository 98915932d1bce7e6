package dev.ingot.jmh.tpch;

import dev.ingot.jmh.race.IngotContender;
import dev.ingot.jmh.race.Race;
import dev.ingot.jmh.race.Standing;
import dev.ingot.jmh.race.Variant;
import dev.ingot.jmh.report.MarkdownTable;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;

/// Races several threads against one.
@Command(name = "threads", description = "Times TPC-H on one thread and on several, and gives the serial fractions.")
public final class ThreadScaling extends TpchSuite {
    ThreadScaling() {
        super(10, 20);
    }

    @Override
    List<Race> race(PrintWriter out) {
        require(threads > 1, "--threads must be at least 2");
        out.printf("%s%n%n", heading(Workload.LOADED));
        try (IngotContender ingot = load()) {
            Race race = raceVariants(
                    new Variant(ingot).named(threads + " threads"),
                    List.of(new Variant(ingot, Map.of("threads", "1"), sql -> sql, Variant.NO_LIMIT)
                            .named("1 thread")));
            MarkdownTable table =
                    new MarkdownTable("Query", "1 thread ms", threads + " threads ms", "Speed-up", "Serial fraction");
            for (Standing standing : Standing.withMean(race.standings())) {
                table.add(
                        standing.name(),
                        standing.peerMillis(),
                        standing.ingotMillis(),
                        standing.ratio(),
                        MarkdownTable.percent(serialFraction(standing.ratio(), threads)));
            }
            table.print(out);
            return List.of(race);
        }
    }

    /// Karp and Flatt's metric: the share of serial work for which Amdahl's law gives this speed-up.
    static double serialFraction(double speedUp, int threads) {
        return (threads / speedUp - 1) / (threads - 1);
    }
}
