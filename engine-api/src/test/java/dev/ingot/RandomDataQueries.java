package dev.ingot;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Writes random queries over [#table]s, whose columns meet each encoding and guarantee that code is specialized for.
/// Every relation has the same seven columns, one of each kind of value, so that operators stack in any order.
final class RandomDataQueries {
    static final List<Integer> TABLE_ROWS = List.of(0, 1, 9, 70, 600, 5_000);

    private static final long MOST_PAIRS = 30_000;
    private static final List<Slot> SLOTS = List.of(
            new Slot("k", "BIGINT", "id", "id", "runs", "edge", "sparse", "tiny"),
            new Slot("n", "INT", "tiny", "few", "few", "no_number", "id"),
            new Slot("m", "DECIMAL(12,2)", "money", "money", "few"),
            new Slot("w", "DECIMAL(38,2)", "huge", "money", "sparse"),
            new Slot("s", "STRING", "tag", "tag", "label", "label", "no_text", "few"),
            new Slot("f", "DOUBLE", "ratio", "few"),
            new Slot("b", "BOOLEAN", "flag", "few < 3"));

    /// A column of every relation, and what a table can fill it from.
    private record Slot(String name, String type, List<String> sources) {
        Slot(String name, String type, String... sources) {
            this(name, type, List.of(sources));
        }
    }

    /// A subquery, and a bound on its rows.
    private record Relation(String sql, long rows) {}

    private final SplittableRandom random;

    RandomDataQueries(long seed) {
        random = new SplittableRandom(seed);
    }

    /// DuckDB's query for the table of a size. Tables differ in their ranges and dictionaries.
    static String table(int rows) {
        return """
                SELECT id, id // 3 * 1000 AS runs, id % 7 AS few, (id * 37 % 101 - 50) * 91234567890123457 AS sparse,
                  CAST(nullif((id * 51 + ROWS) % 256 - 128, 25) AS TINYINT) AS tiny,
                  [-9223372036854775808, 9223372036854775807, NULL, -9223372036854775807, -1, 0][1 + id % 6] AS edge,
                  CAST(nullif(id * 7 % 40 - 9, 5) * 0.25 AS DECIMAL(12,2)) AS money,
                  CAST(CASE WHEN id % 3 = 2 THEN (id % 5 - 2) * 18446744073709551616 ELSE nullif(id % 4, 1) END
                    AS DECIMAL(38,2)) AS huge,
                  ['', 'a', NULL, 'é', 'the same start, then one', 'the same start, then two', '3', 'only ROWS']
                    [1 + id * 5 % 8] AS tag,
                  CASE WHEN id % 13 <> 4 THEN 'the same start, then ' || id * 7 % 4000 END AS label,
                  CAST(NULL AS STRING) AS no_text, CAST(NULL AS INT) AS no_number,
                  CASE id % 9 WHEN 4 THEN NULL WHEN 7 THEN CAST('NaN' AS DOUBLE) ELSE (id % 9 - 2) / 2 END AS ratio,
                  nullif(id % 3, 2) = 0 AS flag
                FROM range(ROWS) AS r(id)
                """.replace("ROWS", String.valueOf(rows));
    }

    String query() {
        String rows = "SELECT * FROM " + relation(1 + random.nextInt(3)).sql() + " AS q";
        // Which rows a bare LIMIT keeps is open, but not how many.
        return random.nextInt(10) > 0
                ? rows
                : "SELECT count(*) FROM (" + rows + " LIMIT " + pick("5", "650") + " OFFSET " + pick("0", "60")
                        + ") AS kept";
    }

    private Relation relation(int depth) {
        if (depth == 0) {
            int rows = pick(TABLE_ROWS.subList(random.nextInt(4) == 0 ? 0 : 2, TABLE_ROWS.size()));
            return select(slot -> pick(slot.sources()), pick("loaded", "loaded", "file") + rows, rows);
        }
        Relation input = relation(depth - 1);
        String from = input.sql() + " AS l";
        return switch (random.nextInt(11)) {
            case 0 -> select(slot -> value("l", slot), from + " WHERE " + predicate("l"), input.rows());
            case 1, 2 -> aggregate(input, someSlots(), random.nextInt(4) == 0);
            case 3 -> first(input, pick(List.of(1, 20, 400, 9_000)));
            case 4 -> {
                Relation other = relation(random.nextInt(depth));
                yield new Relation("(" + input.sql() + " UNION ALL " + other.sql() + ")", input.rows() + other.rows());
            }
            case 5, 6 -> {
                String test = subqueryTest(relation(random.nextInt(depth)));
                yield random.nextInt(4) == 0
                        ? select(slot -> slot.name().equals("b") ? test : slot.name(), from, input.rows())
                        : select(Slot::name, from + " WHERE " + test, input.rows());
            }
            default -> join(input, relation(random.nextInt(depth)));
        };
    }

    private Relation join(Relation left, Relation right) {
        List<Slot> keys = someSlots();
        long pairs = left.rows() * right.rows();
        if (pairs > MOST_PAIRS) {
            boolean unique = !keys.isEmpty() && random.nextBoolean();
            right = unique ? aggregate(right, keys, false) : first(right, MOST_PAIRS / left.rows() + 2);
            pairs = unique ? left.rows() : left.rows() * right.rows();
        }
        return select(
                slot -> random.nextInt(5) == 0
                        ? "coalesce(l." + slot.name() + ", r." + slot.name() + ")"
                        : value(pick("l", "r"), slot),
                left.sql() + " AS l " + pick("INNER", "LEFT", "RIGHT", "FULL") + " JOIN " + right.sql() + " AS r ON "
                        + condition(keys),
                pairs + left.rows() + right.rows());
    }

    private String subqueryTest(Relation list) {
        String column = pick(SLOTS).name();
        String from = " FROM " + list.sql() + " AS r";
        return random.nextBoolean()
                ? "l." + column + pick(" IN", " NOT IN") + " (SELECT r." + column + from
                        + pick("", " WHERE r." + column + " IS NOT NULL") + ")"
                : pick("", "NOT ") + "EXISTS (SELECT 1" + from + " WHERE " + condition(List.of(pick(SLOTS))) + ")";
    }

    private String condition(List<Slot> keys) {
        List<String> terms = new ArrayList<>();
        for (Slot key : keys) {
            terms.add("(l." + key.name() + pick(" = ", " = ", " IS NOT DISTINCT FROM ") + "r." + key.name() + ")");
        }
        if (keys.isEmpty() || random.nextInt(3) == 0) {
            String column = pick(SLOTS).name();
            terms.add("l." + column + pick(" < ", " <> ", " >= ") + "r." + column);
        }
        return String.join(" AND ", terms);
    }

    private Relation aggregate(Relation input, List<Slot> keys, boolean rollUp) {
        String names = String.join(", ", keys.stream().map(Slot::name).toList());
        return select(
                slot -> keys.contains(slot) ? slot.name() : call(slot),
                input.sql() + " AS l"
                        + (keys.isEmpty() ? "" : " GROUP BY " + (rollUp ? "ROLLUP (" + names + ")" : names)),
                keys.isEmpty() ? 1 : input.rows() * (rollUp ? keys.size() + 1 : 1) + 1);
    }

    private String call(Slot slot) {
        String filter = random.nextInt(6) == 0 ? " FILTER (WHERE " + predicate("l") + ")" : "";
        String extreme = pick("min(l.", "max(l.") + slot.name() + ")" + filter;
        return switch (slot.name()) {
            case "k" -> pick(extreme, "count(*)" + filter, "count(l.s)", "sum(l.n)" + filter);
            case "n" -> pick(extreme, extreme, "count(DISTINCT l." + pick(SLOTS).name() + ")");
            case "w" -> pick(extreme, "sum(l.w)" + filter, "sum(l.m)");
            case "f" -> pick(extreme, "sum(l.f)" + filter);
            default -> extreme;
        };
    }

    /// Orders by every column, so that ties are equal rows.
    private Relation first(Relation input, long rows) {
        List<String> order = new ArrayList<>();
        for (Slot slot : SLOTS) {
            order.add(
                    random.nextInt(order.size() + 1),
                    "l." + slot.name() + pick("", " DESC") + pick(" NULLS FIRST", " NULLS LAST"));
        }
        return select(
                Slot::name,
                input.sql() + " AS l ORDER BY " + String.join(", ", order) + " LIMIT " + rows + pick("", " OFFSET 3"),
                Math.min(rows, input.rows()));
    }

    private String value(String alias, Slot slot) {
        String column = alias + "." + slot.name();
        return switch (random.nextInt(14)) {
            case 0 ->
                "CASE WHEN " + predicate(alias) + " THEN " + column + pick("", " ELSE " + constant(slot)) + " END";
            case 1 -> "coalesce(" + column + ", " + constant(slot) + ")";
            case 2 -> pick("NULL", constant(slot));
            case 3, 4, 5 ->
                switch (slot.name()) {
                    case "k" -> pick(column + " % 5", alias + ".n * 3 - 1");
                    case "w" -> pick(alias + ".m * " + alias + ".n", column + " - " + alias + ".m");
                    case "s" ->
                        pick("upper(%s)", "substring(%s, 2, 21)", "%s || 'x'").formatted(column);
                    case "b" -> predicate(alias);
                    default -> column;
                };
            default -> column;
        };
    }

    private String predicate(String alias) {
        Slot slot = pick(SLOTS);
        String column = alias + "." + slot.name();
        return "("
                + switch (random.nextInt(7)) {
                    case 0 -> column + pick(" IS NULL", " IS NOT NULL");
                    case 1 -> predicate(alias) + pick(" AND ", " OR ") + predicate(alias);
                    case 2 -> alias + ".s LIKE " + pick("'the%'", "'%o%'", "'_'");
                    case 3 ->
                        column + pick(" IN (", " NOT IN (")
                                + Stream.generate(() -> constant(slot))
                                        .limit(pick(List.of(2, 12)))
                                        .collect(Collectors.joining(", "))
                                + ")";
                    default -> column + pick(" = ", " <> ", " < ", " >= ") + constant(slot);
                }
                + ")";
    }

    private String constant(Slot slot) {
        String text = switch (slot.name()) {
            case "k" -> pick("0", "3", "2000", "-1", "-9223372036854775808", "9223372036854775807");
            case "n" -> pick("-128", "127", "128", String.valueOf(random.nextInt(20)));
            case "m", "f" -> pick("0", "0.5", "3", "-1", "7.25");
            case "w" -> pick("0", "2", "0.5", "18446744073709551616", "-18446744073709551616");
            case "s" -> pick("", "a", "3", "b", "é", "the same start, then 7", "the same start, then one");
            default -> pick("true", "false");
        };
        return "CAST('" + text + "' AS " + slot.type() + ")";
    }

    private List<Slot> someSlots() {
        return Stream.generate(() -> random.nextInt(4) == 0 ? SLOTS.getFirst() : pick(SLOTS))
                .limit(pick(List.of(0, 1, 1, 1, 1, 2, 2, 3)))
                .distinct()
                .toList();
    }

    private static Relation select(Function<Slot, String> value, String from, long rows) {
        return new Relation(
                SLOTS.stream()
                        .map(slot -> "CAST(" + value.apply(slot) + " AS " + slot.type() + ") AS " + slot.name())
                        .collect(Collectors.joining(", ", "(SELECT ", " FROM " + from + ")")),
                rows);
    }

    private String pick(String... choices) {
        return pick(List.of(choices));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
