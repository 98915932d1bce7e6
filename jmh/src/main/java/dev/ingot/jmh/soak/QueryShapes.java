package dev.ingot.jmh.soak;

import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Small random queries that cannot fail, nearly all of which need code of their own.
final class QueryShapes {
    /// The same rows as a table and as files.
    private static final List<String> SOURCES = List.of("items", "items", "items", "in_parquet", "in_csv", "in_json");

    private static final List<String> QUERIES = List.of(
            "SELECT <number>, <text> FROM <source> WHERE <test>",
            "SELECT <text>, sum(<number>), count(*) FROM <source> GROUP BY 1",
            "SELECT count(DISTINCT <number>), max(<text>) FROM <source> WHERE <test>",
            "SELECT id, <number> FROM <source> WHERE <test> ORDER BY 2 DESC, 1 LIMIT 10",
            "SELECT <number>, <text>, label FROM <source> LEFT JOIN kinds USING (kind)",
            "SELECT min(<number>) FROM <source> WHERE <test> AND kind IN (SELECT kind FROM kinds WHERE label > 'k2')",
            "SELECT sum(<number>) OVER (PARTITION BY kind ORDER BY id) FROM <source> WHERE <test>",
            "SELECT <text>, count(*) FROM (SELECT * FROM events LIMIT 500) WHERE <test> GROUP BY 1");

    private static final Map<String, List<String>> LEAVES = Map.of(
            "number", List.of("id", "kind", "amount", "length(name)", "<literal>"),
            "text", List.of("name", "lower(name)", "CAST(amount AS STRING)"),
            "test", List.of("amount IS NULL", "kind < <literal>", "name LIKE '%1%'", "name RLIKE '[2-5]$'"));

    private static final Map<String, List<String>> BRANCHES = Map.of(
            "number",
            List.of(
                    "(<number> + <number>)",
                    "(<number> - <number>)",
                    "(<number> % 7)",
                    "abs(<number>)",
                    "coalesce(<number>, <number>)",
                    "greatest(<number>, <number>)",
                    "if(<test>, <number>, <number>)"),
            "text",
            List.of(
                    "(<text> || <text>)",
                    "upper(<text>)",
                    "substr(<text>, 2)",
                    "CAST(<number> AS STRING)",
                    "if(<test>, <text>, <text>)"),
            "test",
            List.of(
                    "<number> < <number>",
                    "<number> <> <number>",
                    "<text> > <text>",
                    "(<test> OR <test>)",
                    "(<test> AND <test>)"));

    private static final Pattern HOLE = Pattern.compile("<(number|text|test|source)>");
    private static final int DEPTH = 2;

    private final SplittableRandom random;

    QueryShapes(SplittableRandom random) {
        this.random = random;
    }

    /// A query with a mark where each literal goes.
    String nextShape() {
        return fill(pick(QUERIES), DEPTH);
    }

    String withLiterals(String shape) {
        return shape.replace("<literal>", Integer.toString(random.nextInt(10)));
    }

    private String fill(String template, int depth) {
        return HOLE.matcher(template).replaceAll(hole -> {
            List<String> choices = (depth == 0 ? LEAVES : BRANCHES).getOrDefault(hole.group(1), SOURCES);
            return Matcher.quoteReplacement(fill(pick(choices), depth - 1));
        });
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
