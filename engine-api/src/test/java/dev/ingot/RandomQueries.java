package dev.ingot;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/// Writes random queries that Spark and DuckDB read alike, over tables `t0` to `t2` of integer columns `a` and `b`.
/// They are dense in what the optimizer rewrites, and cannot fail: sums stay small and scalar subqueries give one row.
final class RandomQueries {
    static final int TABLES = 3;

    private final SplittableRandom random;
    private int aliases;

    RandomQueries(long seed) {
        random = new SplittableRandom(seed);
    }

    /// The rows of a small table, with duplicates and, in all but the first table, NULLs.
    String rows(int table) {
        return String.join(
                ", ",
                Stream.generate(() -> "(" + cell(table) + ", " + cell(table) + ")")
                        .limit(6 + table)
                        .toList());
    }

    /// A query of columns `a` and `b`.
    String query() {
        return query(List.of(), 3);
    }

    private String cell(int table) {
        return table > 0 && random.nextInt(5) == 0 ? "NULL" : constant();
    }

    private String query(List<String> outer, int depth) {
        if (depth > 0 && random.nextInt(7) == 0) {
            String operator = pick("UNION", "UNION ALL", "INTERSECT", "INTERSECT ALL", "EXCEPT", "EXCEPT ALL");
            return "(" + query(outer, depth - 1) + ") " + operator + " (" + query(outer, depth - 1) + ")";
        }
        List<String> own = new ArrayList<>();
        String from = from(own, outer, depth);
        List<String> visible = Stream.concat(own.stream(), outer.stream()).toList();
        String rows = from + (random.nextInt(4) == 0 ? "" : " WHERE " + predicate(visible, depth));
        String key = pick(own);
        return switch (random.nextInt(9)) {
            case 0 -> "SELECT " + aggregate(own) + " AS a, " + aggregate(own) + " AS b" + rows;
            case 1 -> "SELECT " + key + " AS a, " + aggregate(own) + " AS b" + rows + " GROUP BY " + key + having(own);
            case 2 ->
                "SELECT " + key + " AS a, " + aggregate(own) + " AS b" + rows + " GROUP BY "
                        + pick("ROLLUP (%s, %s)", "CUBE (%s, %s)", "GROUPING SETS ((%s), (%s), ())")
                                .formatted(key, other(own, key));
            case 3 ->
                "SELECT " + value(own, 0) + " AS a, " + pick(own) + " AS b" + rows + " ORDER BY 1 "
                        + pick("ASC NULLS FIRST", "DESC NULLS FIRST", "DESC NULLS LAST") + ", 2 NULLS LAST LIMIT "
                        + random.nextInt(1, 4) + pick("", " OFFSET 1");
            default ->
                "SELECT " + pick("", "", "DISTINCT ") + value(visible, depth) + " AS a, " + value(visible, 0) + " AS b"
                        + rows;
        };
    }

    private String from(List<String> columns, List<String> outer, int depth) {
        String from = " FROM " + relation(columns, outer, depth);
        while (columns.size() < 6 && random.nextInt(4) == 0) {
            String left = pick(columns);
            // DuckDB refuses correlation within the inputs of an outer join.
            String kind = from.contains("SELECT") && !outer.isEmpty() ? "" : pick("", " LEFT", " RIGHT", " FULL");
            from += kind + " JOIN " + relation(columns, List.of(), depth) + " ON " + left + " = " + columns.getLast()
                    + pick("", " AND " + predicate(columns, 0));
        }
        return from;
    }

    private String relation(List<String> columns, List<String> outer, int depth) {
        String relation = depth > 0 && random.nextInt(4) == 0
                ? "(" + query(outer, depth - 1) + ")"
                : "t" + random.nextInt(TABLES);
        String alias = "r" + aliases++;
        columns.addAll(List.of(alias + ".a", alias + ".b"));
        return relation + " " + alias;
    }

    private String having(List<String> columns) {
        return random.nextBoolean() ? "" : " HAVING " + aggregate(columns) + comparison() + constant();
    }

    private String aggregate(List<String> columns) {
        String call = random.nextInt(5) == 0
                ? "count(*)"
                : pick("count", "sum", "min", "max") + "(" + pick("", "", "DISTINCT ") + pick(columns) + ")";
        return "CAST(" + call + (random.nextInt(5) == 0 ? " FILTER (WHERE " + predicate(columns, 0) + ")" : "")
                + " AS INT)";
    }

    private String predicate(List<String> columns, int depth) {
        return switch (random.nextInt(depth > 0 ? 13 : 9)) {
            case 0, 1 -> columns.get(random.nextInt(2)) + " = " + pick(columns);
            case 2 -> value(columns, depth) + comparison() + value(columns, 0);
            case 3 -> pick(columns) + comparison() + pick(constant(), constant() + ".5");
            case 4 -> pick(columns) + pick(" IS NULL", " IS NOT NULL", " IN (1, 2)", " NOT IN (0, 3)", " IN (1, NULL)");
            case 5, 6 -> "(" + predicate(columns, depth) + " AND " + predicate(columns, 0) + ")";
            case 7 -> "(" + predicate(columns, depth) + " OR " + predicate(columns, 0) + ")";
            case 8 -> "(NOT " + predicate(columns, depth) + ")";
            case 9, 10 -> pick("", "NOT ") + "EXISTS (" + query(columns, depth - 1) + ")";
            default -> value(columns, 0) + pick(" IN", " NOT IN") + " (" + column(columns, depth, pick("a", "b")) + ")";
        };
    }

    private String value(List<String> columns, int depth) {
        return switch (random.nextInt(depth > 0 ? 10 : 6)) {
            case 0, 1, 2, 3 -> pick(columns);
            case 4 -> "(" + pick(columns) + " + " + pick(constant(), pick(columns)) + ")";
            case 5 -> "coalesce(" + pick(columns) + ", " + constant() + ")";
            case 6 -> "CAST((" + predicate(columns, depth) + ") AS INT)";
            case 7 -> "(" + column(columns, depth, "a") + " ORDER BY a NULLS LAST LIMIT 1)";
            default -> {
                List<String> own = new ArrayList<>();
                String from = from(own, columns, depth - 1);
                List<String> visible =
                        Stream.concat(own.stream(), columns.stream()).toList();
                yield "(SELECT " + aggregate(own) + pick("", " + 1") + from + " WHERE " + predicate(visible, depth - 1)
                        + having(own) + ")";
            }
        };
    }

    private String column(List<String> outer, int depth, String name) {
        return "SELECT " + name + " FROM (" + query(outer, depth - 1) + ") r" + aliases++;
    }

    private String other(List<String> columns, String taken) {
        return pick(columns.stream().filter(column -> !column.equals(taken)).toList());
    }

    private String comparison() {
        return pick(" = ", " <> ", " < ", " >= ", " IS NOT DISTINCT FROM ");
    }

    private String constant() {
        return String.valueOf(random.nextInt(4));
    }

    private String pick(String... choices) {
        return pick(List.of(choices));
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
