package dev.ingot.jmh.tpch;

import dev.ingot.jmh.race.Trial;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Finds where a TPC-H query names its tables, as opposed to columns such as `nation`.
final class TableNames {
    private static final Pattern WORD = Pattern.compile("\\w+");

    private TableNames() {}

    /// The tables that some of the trials read.
    static List<String> readBy(List<Trial> trials) {
        Set<String> named = new HashSet<>();
        trials.stream()
                .map(Trial::sql)
                .distinct()
                .forEach(sql -> replace(sql, table -> {
                    named.add(table);
                    return table;
                }));
        return TpchDatasets.TABLES.stream().filter(named::contains).toList();
    }

    static String replace(String sql, UnaryOperator<String> replacement) {
        StringBuilder replaced = new StringBuilder();
        Matcher words = WORD.matcher(sql);
        boolean inFrom = false;
        while (words.find()) {
            String word = words.group();
            inFrom = switch (word) {
                case "from", "join" -> true;
                case "select", "where", "on", "group", "order" -> false;
                default -> inFrom;
            };
            if (inFrom && TpchDatasets.TABLES.contains(word)) {
                words.appendReplacement(replaced, replacement.apply(word));
            }
        }
        return words.appendTail(replaced).toString();
    }
}
