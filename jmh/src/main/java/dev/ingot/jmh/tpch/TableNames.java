package dev.ingot.jmh.tpch;

import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Finds where a TPC-H query names its tables, as opposed to columns such as `nation`.
final class TableNames {
    private static final Pattern WORD = Pattern.compile("\\w+");

    private TableNames() {}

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
            if (inFrom && Dataset.TABLES.contains(word)) {
                words.appendReplacement(replaced, replacement.apply(word));
            }
        }
        return words.appendTail(replaced).toString();
    }
}
