package dev.ingot.jmh.tpch;

import dev.ingot.jmh.optimizer.Optimization;
import dev.ingot.jmh.race.IngotContender;
import dev.ingot.jmh.race.Race;
import dev.ingot.jmh.race.Standing;
import dev.ingot.jmh.race.Variant;
import dev.ingot.jmh.report.MarkdownTable;
import java.io.PrintWriter;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/// Races the default settings against each [Optimization] turned off, to show that none of them does harm.
@Command(name = "ablation", description = "Times TPC-H with each of four optimizations on and off.")
public final class Ablation extends TpchSuite {
    @Mixin
    private TimeLimit limit = new TimeLimit();

    Ablation() {
        super(5, 10);
    }

    @Override
    List<Race> race(PrintWriter out) {
        out.printf(
                "%s%nTime with an optimization on over time with it off: above 1 it does harm.%n%n",
                heading(Workload.LOADED));
        try (IngotContender ingot = load()) {
            Race race = raceVariants(
                    new Variant(ingot).named("the default"),
                    Stream.of(Optimization.values())
                            .map(optimization -> new Variant(
                                            ingot, optimization.settingsForOff(), sql -> sql, limit.duration())
                                    .named(optimization.title() + " off"))
                            .toList());
            List<Standing> standings = race.standings();
            MarkdownTable table = new MarkdownTable("Query", "All on, ms", each(Optimization::title));
            for (Standing standing : standings) {
                table.add(standing.name(), standing.ingotMillis(), each(optimization -> cell(standing, optimization)));
            }
            table.add(
                    "Worst",
                    "",
                    each(optimization -> standings.stream()
                            .max(Comparator.comparingDouble(standing -> onOverOff(standing, optimization)))
                            .map(worst -> worst.name() + ": " + cell(worst, optimization))
                            .orElse("-")));
            table.print(out);
            return List.of(race);
        }
    }

    private static List<String> each(Function<Optimization, String> cell) {
        return Stream.of(Optimization.values()).map(cell).toList();
    }

    private static String cell(Standing standing, Optimization optimization) {
        double ratio = onOverOff(standing, optimization);
        return ratio == 0 ? "off stopped" : MarkdownTable.figure(ratio);
    }

    private static double onOverOff(Standing standing, Optimization optimization) {
        return standing.ingotMillis()
                / standing.peerMillis().get(List.of(Optimization.values()).indexOf(optimization));
    }
}
