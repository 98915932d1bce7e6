package dev.ingot.jmh.sweep;

import dev.ingot.jmh.race.Standing;
import dev.ingot.jmh.report.MarkdownTable;
import java.io.PrintWriter;
import java.util.Comparator;
import java.util.List;

/// The cases of one size of table, worst first: by their ratio to DuckDB, or by their time where DuckDB has none.
record Ranking(List<Standing> standings, long rows) {
    static final double TARGET = 0.8;

    /// @param shown the most cases in each of the two tables
    void print(PrintWriter out, int shown) {
        List<Standing> raced = standings.stream()
                .filter(standing -> !standing.peerMillis().isEmpty())
                .sorted(Comparator.comparingDouble(Standing::ratio))
                .toList();
        List<Standing> alone = standings.stream()
                .filter(standing -> standing.peerMillis().isEmpty())
                .sorted(Comparator.comparingDouble(Standing::ingotMillis).reversed())
                .toList();
        printTable(out, "Beside DuckDB", raced, shown);
        printTable(out, "Ingot alone", alone, shown);
        if (!raced.isEmpty()) {
            out.printf(
                    "Geometric mean of %s cases on %s rows: %sx DuckDB. %s are under %sx.%n%n",
                    raced.size(),
                    MarkdownTable.count(rows),
                    MarkdownTable.figure(Standing.withMean(raced).getLast().ratio()),
                    raced.stream().filter(standing -> standing.ratio() < TARGET).count(),
                    TARGET);
        }
    }

    private void printTable(PrintWriter out, String title, List<Standing> ranked, int shown) {
        if (ranked.isEmpty()) {
            return;
        }
        MarkdownTable table = new MarkdownTable(title, "DuckDB ns a row", "Ingot ns a row", "Ratio");
        ranked.stream()
                .limit(shown)
                .forEach(standing -> table.add(
                        standing.name().replace("|", "\\|"),
                        standing.bestPeerMillis() * 1e6 / rows,
                        standing.ingotMillis() * 1e6 / rows,
                        standing.ratio()));
        table.print(out);
    }
}
