package dev.ingot.jmh.optimizer;

import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Joins of many tables, for timing the search for an order. Each pair of tables joins on columns of its own, so that
/// no equality follows from others and the graph keeps its shape.
public enum JoinGraph {
    CHAIN,
    STAR,
    CLIQUE;

    public String title() {
        return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
    }

    /// Tables of different sizes, each with a column for every other.
    public static List<String> createTables(int tables) {
        return IntStream.range(0, tables)
                .mapToObj(table -> "CREATE TABLE t%s AS SELECT %s FROM range(%s)"
                        .formatted(
                                table,
                                list(tables, column -> "id % " + 50 * (table + column + 1) + " AS c" + column),
                                1000 + table * 7919 % 9000))
                .toList();
    }

    public String query(int tables) {
        StringJoiner conditions = new StringJoiner(" AND ");
        for (int right = 1; right < tables; right++) {
            for (int left = 0; left < right; left++) {
                if (joins(left, right)) {
                    conditions.add("t%s.c%s = t%s.c%s".formatted(left, right, right, left));
                }
            }
        }
        return "SELECT count(*) FROM " + list(tables, table -> "t" + table) + " WHERE " + conditions;
    }

    private boolean joins(int left, int right) {
        return switch (this) {
            case CHAIN -> right == left + 1;
            case STAR -> left == 0;
            case CLIQUE -> true;
        };
    }

    private static String list(int count, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(", "));
    }
}
