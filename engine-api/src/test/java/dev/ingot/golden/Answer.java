package dev.ingot.golden;

import dev.ingot.QueryResult;
import dev.ingot.ResultColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Ingot's result for a case, with a line for each row.
record Answer(List<ResultColumn> columns, List<String> rows) {
    private static final Pattern PARENTHESES = Pattern.compile("\\([^()]*\\)");
    private static final Pattern ORDER_BY = Pattern.compile("(?is)\\bORDER\\s+BY\\s+(.*?)(\\b(LIMIT|OFFSET)\\b.*)?\\z");
    private static final Pattern LONG_DOUBLE = Pattern.compile("\\d\\.\\d{16,17}E\\d+");
    private static final Pattern PLAIN_KEY =
            Pattern.compile("(?i)\\s*(\\w+)(\\s+(ASC|DESC))?(\\s+NULLS\\s+(FIRST|LAST))?\\s*");

    static Answer read(QueryResult result) {
        List<ResultColumn> columns = result.columns();
        List<String> rows = new ArrayList<>();
        while (result.loadNextBatch()) {
            for (int row = 0; row < result.getVectorSchemaRoot().getRowCount(); row++) {
                StringJoiner line = new StringJoiner("\t");
                for (int column = 0; column < columns.size(); column++) {
                    line.add(HiveText.cell(
                            result.getVectorSchemaRoot().getVector(column),
                            row,
                            columns.get(column).type()));
                }
                rows.add(line.toString().stripTrailing());
            }
        }
        return new Answer(columns, rows);
    }

    /// Spark's runner sorts the lines unless the query does. Rows that tie may come in any order, so the order is
    /// checked on the sort keys alone.
    boolean matches(GoldenCase expected) {
        if (!hasSchema(expected.schema())) {
            return false;
        }
        String output = String.join("\n", rows).stripTrailing();
        List<Integer> keys = sortKeys(expected.sql());
        String wanted = withShortestDoubles(expected.output());
        return sortedLines(output).equals(sortedLines(wanted))
                && (keys.isEmpty() || cells(output, keys).equals(cells(wanted, keys)));
    }

    /// Before version 19, Java printed a few doubles with a needless digit, and the files keep some of those.
    private String withShortestDoubles(String output) {
        return columns.stream().allMatch(column -> column.type().equals("DOUBLE"))
                ? LONG_DOUBLE
                        .matcher(output)
                        .replaceAll(number -> Double.valueOf(number.group()).toString())
                : output;
    }

    private boolean hasSchema(String schema) {
        return schema.matches(columns.stream()
                .map(column -> Pattern.quote(column.name()) + ":(?i:" + Pattern.quote(type(column)) + ")")
                .collect(Collectors.joining(",", "struct<", ">")));
    }

    private static String type(ResultColumn column) {
        return column.type().replaceAll("(?<=[:,]) |`| NOT NULL", "").toLowerCase(Locale.ROOT);
    }

    /// Empty lines are left out, because the runner trims those at the end.
    private static List<String> sortedLines(String output) {
        return output.lines()
                .map(String::stripTrailing)
                .filter(line -> !line.isEmpty())
                .sorted()
                .toList();
    }

    /// The columns that the leading keys of the outermost ORDER BY name.
    private List<Integer> sortKeys(String sql) {
        String outermost = sql;
        while (PARENTHESES.matcher(outermost).find()) {
            outermost = PARENTHESES.matcher(outermost).replaceAll("#");
        }
        Matcher orderBy = ORDER_BY.matcher(outermost);
        List<String> names = columns.stream()
                .map(column -> column.name().toLowerCase(Locale.ROOT))
                .toList();
        List<Integer> keys = new ArrayList<>();
        for (String item : orderBy.find() ? orderBy.group(1).split(",", -1) : new String[0]) {
            Matcher key = PLAIN_KEY.matcher(item);
            String name = key.matches() ? key.group(1).toLowerCase(Locale.ROOT) : "";
            int column = name.matches("\\d+") ? Integer.parseInt(name) - 1 : names.indexOf(name);
            if (column < 0) {
                return name.equals("all")
                        ? IntStream.range(0, names.size()).boxed().toList()
                        : keys;
            }
            keys.add(column);
        }
        return keys;
    }

    private static List<List<String>> cells(String output, List<Integer> wanted) {
        return output.lines()
                .map(line -> line.stripTrailing().split("\t", -1))
                .map(cells -> wanted.stream()
                        .map(at -> at < cells.length ? cells[at] : "")
                        .toList())
                .toList();
    }

    @Override
    public String toString() {
        return columns.stream()
                        .map(column -> column.name() + ":" + type(column))
                        .collect(Collectors.joining(",", "struct<", ">\n"))
                + String.join("\n", rows);
    }
}
