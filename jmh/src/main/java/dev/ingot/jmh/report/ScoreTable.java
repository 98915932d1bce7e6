package dev.ingot.jmh.report;

import java.io.PrintWriter;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/// Scores that arrive one at a time. Rows are printed by name, and columns in the order in which they first came.
public final class ScoreTable {
    private final String title;
    private final Set<String> columns = new LinkedHashSet<>();
    private final Map<String, Map<String, Double>> rows = new TreeMap<>();

    public ScoreTable(String title) {
        this.title = title;
    }

    public void put(String row, String column, double score) {
        columns.add(column);
        rows.computeIfAbsent(row, _ -> new HashMap<>()).put(column, score);
    }

    public void print(PrintWriter out) {
        MarkdownTable table = new MarkdownTable(title, List.copyOf(columns));
        rows.forEach((name, scores) -> table.add(
                name,
                columns.stream()
                        .map(column -> scores.getOrDefault(column, Double.NaN))
                        .toList()));
        table.print(out);
    }
}
